"""Puts a study behind the lines of an ordinary server."""

from contextlib import closing
from pathlib import Path

from aiohttp import web

from elvis import server
from elvis.errors import ElvisError
from elvis.lines.exchange import Exchange
from elvis.options import CallOptions
from elvis.study.calls import Reception
from elvis.study.roster import Roster
from elvis.study.site.housekeeping import Housekeeper
from elvis.study.site.participant import ParticipantPages
from elvis.study.site.researcher import HOME, ResearcherPages
from elvis.study.transcription import Transcriber
from elvis.web.guard import Guard


def serve_study(roster: Roster, options: CallOptions, settings: server.Settings) -> None:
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

        def add_pages(app: web.Application, exchange: Exchange, guard: Guard) -> None:
            app.router.add_static("/study", Path(__file__).with_name("static"))
            housekeeper = Housekeeper(roster, reception)
            housekeeper.serve(app)
            app.add_routes(ParticipantPages(roster, reception, housekeeper, exchange).routes())
            transcriber = Transcriber(roster.lab, options.grammars)
            app.add_routes(ResearcherPages(roster.lab, transcriber, guard, exchange.lobby).routes())

        service = server.Service(reception.connect, reception, None, HOME, add_pages)
        server.offer(service, options, settings)
