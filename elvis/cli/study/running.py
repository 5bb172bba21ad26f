"""While people take part."""

import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from elvis.cli.serve import DEFAULT_WEB, with_server_settings
from elvis.cli.study.arguments import (
    Count,
    File,
    Rehearsal,
    Synthetic,
    roster_of,
    with_engine_options,
)
from elvis.errors import ElvisError
from elvis.options import CallOptions

if TYPE_CHECKING:
    from elvis.server import Settings

Name = Annotated[str, Argument(metavar="PARTICIPANT", help="A pseudonym, such as P001.")]
Url = Annotated[str, Option(metavar="URL", help="Where participants reach the server.")]
NewWording = Annotated[
    bool,
    Option(
        "--accept-new-wording",
        default_factory=bool,
        show_default=False,
        help="Go on though the grammars or prompts have changed, and note that in the data.",
    ),
]
Device = Annotated[str | None, Option(metavar="DEVICE", help="A number or part of a name.")]


def invite(
    file: File,
    count: Count = 1,
    url: Url = f"http://{DEFAULT_WEB}",
    synthetic: Synthetic = False,
    renew: Annotated[
        str | None, Option(metavar="PARTICIPANT", help="Replace a lost link instead.")
    ] = None,
) -> None:
    """Print a pseudonym and a private link for each new participant. Links are shown only once."""
    from elvis.study.roster import PERSON, SYNTHETIC

    if not url.lower().startswith(("http://", "https://")):
        raise ElvisError(f"--url '{url}' would give no links. Begin it with https://.")
    roster = roster_of(file)
    if renew:
        participant = roster.named(renew)
        tokens = {participant.id: roster.renew(participant)}
    else:
        tokens = roster.invite(count, SYNTHETIC if synthetic else PERSON)
    for name, token in tokens.items():
        print(f"{name}\t{url.rstrip('/')}/p/{token}")
    print(f"Keep these links. They work while 'elvis study serve {file}' runs.", file=sys.stderr)


@with_engine_options
@with_server_settings
def serve(
    options: CallOptions,
    file: File,
    rehearsal: Rehearsal,
    reworded: NewWording,
    settings: "Settings",
) -> None:
    """Serve the pages, the calls and the dashboard."""
    from elvis.study.site.server import serve_study

    roster = roster_of(file, rehearsal)
    if reworded:
        roster.lab.accept_wording(options)
    serve_study(roster, options, settings)


@with_engine_options
def call(
    options: CallOptions,
    file: File,
    participant: Name,
    reworded: NewWording,
    input_device: Device = None,
    output_device: Device = None,
) -> None:
    """Make a participant's call on this machine's microphone."""
    from elvis.call.call import Call
    from elvis.call.engines import live_engines
    from elvis.lines import microphone
    from elvis.study.calls import Reception

    roster = roster_of(file)
    name = roster.named(participant).id
    if reworded:
        roster.lab.accept_wording(options)
    devices = microphone.Device("input", input_device), microphone.Device("output", output_device)
    with closing(Reception(roster, options)) as reception, live_engines(options) as engines:
        conversation = reception.connect(line="microphone", mailbox=name)
        print("On the line. Ctrl-C hangs up.", file=sys.stderr)
        with suppress(KeyboardInterrupt):
            microphone.carry(Call(lambda: conversation, engines), *devices, refresh=lambda: None)


def withdraw(file: File, participant: Name) -> None:
    """Erase a participant's rows and audio, at their request."""
    roster, name = roster_of(file), participant.strip().upper()
    if name not in roster.finish_withdrawals():
        if not typer.confirm(f"Erase {roster.named(name).id} for good?", err=True):
            return
        roster.revoke(name)
        roster.finish_withdrawals()
    print(f"Erased {name}. Delete any exports, merged logs and backups that hold them.")
