"""The `elvis` command. Each command imports what it needs when it runs, to keep start-up quick."""

import io
import logging
import sys

import typer

from elvis.cli.account import accounts
from elvis.cli.demo import demo
from elvis.cli.evaluate import evaluate
from elvis.cli.evolve import evolve
from elvis.cli.learn import learn
from elvis.cli.log import log
from elvis.cli.merge import merge
from elvis.cli.paradise import paradise
from elvis.cli.people import people
from elvis.cli.preview import preview
from elvis.cli.recognize import recognize
from elvis.cli.run import run
from elvis.cli.serve import serve
from elvis.cli.simulate import simulate
from elvis.cli.study import study
from elvis.cli.talk import talk
from elvis.errors import ElvisError
from elvis.plaintext import one_line

BAD_INPUT = 2
INTERRUPTED = 130
_HELP = ["--help", "-h"]

app = typer.Typer(
    help="E-mail by voice, with all speech on this machine. With no command, ELVIS talks.",
    add_completion=False,
    rich_markup_mode=None,  # Plain help is quicker, and reads better through a screen reader.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": _HELP},
)
for command in (talk, demo, run, serve, log, merge, recognize, preview, evolve):
    app.command()(command)
for command in (simulate, paradise, learn, evaluate):
    app.command()(command)
app.add_typer(accounts, name="accounts")
app.add_typer(people, name="people")
app.add_typer(study, name="study")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _HELP):
        arguments.insert(0, "talk")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Mail holds more than some terminals can show.
    logging.basicConfig(format="elvis: %(message)s")
    try:
        status = app(arguments, prog_name="elvis", standalone_mode=False)
    except ElvisError as error:
        status = _complain(str(error))
    except typer.TyperException as error:
        status = _complain(f"{error.format_message().rstrip('.')}. Add --help to see the usage.")
    except typer.Abort:
        status = INTERRUPTED
    sys.exit(status)


def _complain(message: str) -> int:
    print(f"elvis: {one_line(message)}", file=sys.stderr)
    return BAD_INPUT
