"""`elvis preview`: mail as it would be spoken."""

import json
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import typer


def preview(
    mailbox: Annotated[
        str, typer.Argument(help="A sample, an account, a path or an imaps:// URL.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a message.")] = False,
    whole: Annotated[
        bool, typer.Option("--whole", help="Include quoted history, signatures and footers.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the newest so many.")] = None,
) -> None:
    """Show each message as it would be spoken, newest first. Changes nothing."""
    for message in spoken_messages(mailbox, whole, limit):
        if as_json:
            typer.echo(json.dumps(message))
        else:
            typer.echo("From: {sender}\nSubject: {subject}\n{body}\n".format_map(message))


def spoken_messages(
    mailbox: str, whole: bool = False, limit: int | None = None
) -> Iterator[dict[str, str | None]]:
    from elvis.mailbox.store import MailError, Trouble
    from elvis.mailbox.stores import open_store
    from elvis.speech.spoken import spoken

    with closing(open_store(mailbox, remember=False)) as store:
        for envelope in store.envelopes(store.home)[:limit]:
            file = None
            try:
                file = store.file_name(envelope)
                body = store.body(envelope)
                text = body.whole if whole else body.text
            except MailError as error:
                if error.trouble is Trouble.UNREACHABLE:
                    raise
                text = str(error)
            yield {
                "file": file,
                "sender": spoken(envelope.sender),
                "subject": spoken(envelope.subject),
                "body": "\n".join(filter(None, map(spoken, text.split("\n")))),
            }
