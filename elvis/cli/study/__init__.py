"""`elvis study`: experiments with people, in the order of a researcher's work."""

import typer

from elvis.cli.study.analysing import draft, export, results
from elvis.cli.study.preparing import check, new, rehearse
from elvis.cli.study.running import call, invite, serve, withdraw

study = typer.Typer(help="Run an experiment with people, and export its corpus.")
for command in (new, check, rehearse, invite, serve, call, withdraw, draft, results, export):
    study.command()(command)
