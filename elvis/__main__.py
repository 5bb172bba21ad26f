from elvis.cli import main

main()
