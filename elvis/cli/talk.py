"""The command `elvis talk`: a call through the microphone and loudspeaker, or a typed one."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Annotated

from typer import Option

from elvis import process
from elvis.cli.options import CallOptions, open_session_factory, with_call_options
from elvis.cli.serve import offer_page
from elvis.errors import ElvisError

if TYPE_CHECKING:
    from elvis.call.engines import Engines
    from elvis.call.session import Conversation
    from elvis.cli.terminal import LiveView
    from elvis.sessions import SessionFactory


@with_call_options
def talk(
    options: CallOptions,
    text: Annotated[bool, Option("--text", help="Type your turns, one a line.")] = False,
    wake: Annotated[
        str | None, Option(metavar="PHRASE", help="Stay on, and sleep until this is said.")
    ] = None,
    list_devices: Annotated[bool, Option("--list-devices", help="List sound devices.")] = False,
    input_device: Annotated[
        str | None, Option(metavar="DEVICE", help="The microphone: a number or part of a name.")
    ] = None,
    output_device: Annotated[
        str | None, Option(metavar="DEVICE", help="The loudspeaker: a number or part of a name.")
    ] = None,
) -> None:
    """Talk to ELVIS through your microphone and loudspeaker."""
    if text and wake is not None:
        raise ElvisError("--wake listens to the microphone, so it does not go with --text.")
    process.on_stop_signal(signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        if list_devices:
            from elvis.lines import microphone

            print(microphone.list_devices())
        elif text:
            from elvis.cli.typed import typed_call

            typed_call(options)
        elif wake is not None:
            _hands_free(options, wake, input_device, output_device)
        else:
            _spoken_call(options, input_device, output_device)


def _spoken_call(options: CallOptions, input_device: str | None, output_device: str | None) -> None:
    from elvis.call.call import Call
    from elvis.lines.microphone import Device, carry

    try:
        devices = Device("input", input_device), Device("output", output_device)
    except ElvisError:
        if input_device or output_device or not sys.stdin.isatty():
            raise
        print("There is no sound device here, so call from a browser.", file=sys.stderr)
        offer_page(options)
        return
    with _started(options, output_device) as (session_factory, engines, view):
        call = Call(lambda: _connect(session_factory, view), engines, view.on_prompt)
        carry(call, *devices, lambda: view.refresh(call), engines.voice)


def _hands_free(
    options: CallOptions, text: str, input_device: str | None, output_device: str | None
) -> None:
    from elvis.asr.wake import WakePhrase, checked_phrase
    from elvis.asr.whisper import Whisper
    from elvis.asr.whisper.model import open_model
    from elvis.lines import notices
    from elvis.lines.hands_free import Standby
    from elvis.lines.mail_watch import MailWatch
    from elvis.lines.microphone import carry_all_day, list_devices

    text = checked_phrase(text)
    list_devices()  # A device that is missing is waited for, if there is any to say so on.
    with (
        _started(options, output_device) as (session_factory, engines, view),
        session_factory.lookout() as lookout,
    ):
        asr = engines.recognizer
        model = (asr.network, asr.speller) if isinstance(asr, Whisper) else open_model()
        standby = Standby(
            WakePhrase(text, *model, engines.voice),
            lambda: _connect(session_factory, view, greets=False),
            engines,
            view.on_prompt,
        )
        standby.say(notices.ready(text))
        with MailWatch(standby, lookout, options.mailbox, session_factory.tidy).running():
            choices = input_device, output_device
            carry_all_day(standby, choices, lambda: view.refresh(standby.awake_call), engines.voice)


@contextlib.contextmanager
def _started(
    options: CallOptions, output_device: str | None
) -> Iterator[tuple["SessionFactory", "Engines", "LiveView"]]:
    """A fault that ends the run is also said aloud, for a user who sees no terminal."""
    from elvis.call.engines import live_engines
    from elvis.cli.terminal import LiveView
    from elvis.lines.microphone import DeviceError, say_aloud

    process.tune_for_audio()
    with open_session_factory(options) as session_factory, ThreadPoolExecutor(1) as beside:
        prepared = beside.submit(session_factory.prepare)
        with live_engines(options) as engines:
            prepared.result()
            process.freeze_heap()
            try:
                with LiveView() as view:
                    yield session_factory, engines, view
            except ElvisError as error:
                notice = error.notice if isinstance(error, DeviceError) else str(error)
                say_aloud(notice, engines.voice, output_device)
                raise


def _connect(
    session_factory: "SessionFactory", view: "LiveView", *, greets: bool = True
) -> "Conversation":
    conversation = session_factory.connect(line="microphone", greets=greets)
    conversation.on_turn = view.on_turn
    return conversation
