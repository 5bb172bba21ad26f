"""The pages of a study, for participants and the researcher, served beside ELVIS's lines.

Participants do not always take the straight path.

- One who declines gets no condition, is counted apart, and can change their mind.
- A link always shows the step that was reached. The browser keeps what was written but not sent.
- A form that is sent twice counts once. If the log is stuck, the page asks to send it again.
- Without a microphone, the page says what to do and places no call.
- While they write, ELVIS gives no timeout prompt until 10 s after the last keystroke.
- A task allows 20 calls. The forms belong to the one with the most scenarios done, or the latest
  of equals. A call that ends before any turn or timeout prompt is no attempt.
- An earlier task's tab is refused. A renewed link ends a call on the old one, and voids its PIN.
- A PIN for the phone lasts an hour. After 50 wrong PINs in an hour, from all callers together,
  phone calls are refused for the rest of it.
- An answer holds 200 characters, a comment 4,000 and a whole form 64 KB.
- Withdrawal rewrites the database. If another program holds it, the server finishes afterwards.
"""

from contextlib import closing
from pathlib import Path

from aiohttp import web

from elvis.errors import ElvisError
from elvis.lab.study.calls import Reception
from elvis.lab.study.participants import Roster
from elvis.lab.study.site.housekeeper import Housekeeper
from elvis.lab.study.site.participant import ParticipantPages
from elvis.lab.study.site.researcher import HOME, ResearcherPages
from elvis.lab.study.transcription import TranscriptEditor
from elvis.options import CallOptions
from elvis.server import service as server
from elvis.server.call_manager import CallManager
from elvis.server.web import Guard


def serve_study(roster: Roster, options: CallOptions, settings: server.ServerSettings) -> None:
    if not settings.web:
        raise ElvisError("Participants need the pages. Add --web, such as --web 127.0.0.1:8000.")
    if settings.no_pin:
        raise ElvisError("In a study, the PIN says who is calling. Remove --no-pin.")
    if settings.asks_for_pin != bool(roster.lab.study.phone):
        raise ElvisError(
            f"Calls by phone need both the key 'phone' in {roster.lab.file}, and --sip, "
            "--audiosocket or --twilio. Give both or neither."
        )
    with closing(Reception(roster, options)) as reception:

        def add_pages(app: web.Application, call_manager: CallManager, guard: Guard) -> None:
            app.router.add_static("/study", Path(__file__).with_name("static"))
            housekeeper = Housekeeper(roster, reception)
            housekeeper.serve(app)
            app.add_routes(ParticipantPages(roster, reception, housekeeper, call_manager).routes())
            transcriber = TranscriptEditor(roster.lab, options.grammars)
            app.add_routes(ResearcherPages(roster, transcriber, guard, call_manager.lobby).routes())

        service = server.Service(reception.connect, reception, None, HOME, add_pages)
        server.offer(service, options, settings)
