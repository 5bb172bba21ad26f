"""Answers an invitation as calendars expect: an iTIP REPLY (RFC 5546) in a message (RFC 6047)."""

from base64 import encodebytes
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from typing import Self

from icalendar import Parameters, vCalAddress, vText
from icalendar.parser import Contentline, Contentlines

from elvis.mail.drafts import CALENDAR_REPLY, Draft
from elvis.mail.text import headers
from elvis.mail.text.body import text_of
from elvis.tts.text_normalization.words import printable

ANSWERS = {
    "accept": ("ACCEPTED", "Accepted", "I accept this invitation."),
    "decline": ("DECLINED", "Declined", "I decline this invitation."),
    "maybe": ("TENTATIVE", "Tentative", "I may attend."),
}
"""For each answer: its PARTSTAT, the subject's opening, and the text."""

_MAX_CHARACTERS = 200_000
_MAX_DEPTH = 10
_REPEATED = {"UID", "SEQUENCE", "RECURRENCE-ID", "DTSTART", "DTEND", "DURATION", "SUMMARY"}
_REPEATED |= {"ORGANIZER"}

_Line = tuple[str, Parameters, str]


@dataclass(frozen=True)
class Invitation:
    """A calendar's request. Its lines are repeated as they came, so no time is ever converted."""

    zones: Sequence[str]
    events: Sequence[Sequence[Contentline]]
    """One event, and any changed occurrences of it."""

    @classmethod
    def within(cls, message: Message) -> Self | None:
        """None if no part asks for an answer, as a cancellation or a published event does not."""
        for part in message.walk():
            if part.get_content_type() in ("text/calendar", "application/ics"):
                try:
                    if invitation := cls._parse(text_of(part)[:_MAX_CHARACTERS]):
                        return invitation
                except ValueError:
                    continue
        return None

    @classmethod
    def _parse(cls, source: str) -> Self | None:
        zones: list[str] = []
        events: list[list[Contentline]] = []
        within: list[str] = []
        method = ""
        for line in filter(None, Contentlines.from_ical(source)):  # type: ignore[no-untyped-call]
            name, _, value = line.upper().strip().partition(":")
            within += [value] * (name == "BEGIN")
            if len(within) > _MAX_DEPTH:
                return None
            if "VTIMEZONE" in within:
                zones.append(line)
            elif (name, value) == ("BEGIN", "VEVENT"):
                events.append([])
            elif within[-1:] == ["VEVENT"] and name.partition(";")[0] in {*_REPEATED, "ATTENDEE"}:
                line.parts()  # Raises ValueError now, and not when it is answered.
                events[-1].append(line)
            method = value if name == "METHOD" else method
            within = within[:-1] if name == "END" else within
        uid = _first(events[0], "UID")[2] if events else ""
        invitation = cls(zones, [event for event in events if _first(event, "UID")[2] == uid])
        return invitation if method == "REQUEST" and uid and invitation._organizer()[1] else None

    def answer(self, answer: str, own: Sequence[str], own_name: str) -> Draft:
        """It goes to the organizer, from whichever of the user's `own` addresses was invited."""
        status, opening, text = ANSWERS[answer]
        people = (line.parts() for line in self.events[0])
        invited = {
            _address(value).lower() for name, _, value in people if name.upper() == "ATTENDEE"
        }
        attendee = vCalAddress(f"mailto:{next((one for one in own if one in invited), own[0])}")
        known = Parameters({"PARTSTAT": status} | ({"CN": printable(own_name)} if own_name else {}))
        lines = [
            "BEGIN:VCALENDAR",
            "PRODID:-//ELVIS//EN",
            "VERSION:2.0",
            "METHOD:REPLY",
            *self.zones,
        ]
        for event in self.events:
            lines += ["BEGIN:VEVENT", f"DTSTAMP:{datetime.now(UTC):%Y%m%dT%H%M%SZ}"]
            lines += [line for line in event if line.parts()[0].upper() in _REPEATED]
            lines += [Contentline.from_parts("ATTENDEE", known, attendee), "END:VEVENT"]
        folded = (Contentline(line).to_ical() for line in lines)  # type: ignore[no-untyped-call]
        calendar = b"\r\n".join([*folded, b"END:VCALENDAR", b""])
        head = CALENDAR_REPLY + b"; charset=utf-8\nContent-Transfer-Encoding: base64\n\n"
        name, address = self._organizer()
        summary = vText.from_ical(_first(self.events[0], "SUMMARY")[2])
        return Draft(
            to=(address,),
            names={address: name} if name else {},
            subject=f"{opening}: {printable(summary)[:200] or 'invitation'}",
            text=text,
            attachments=((head + encodebytes(calendar)).replace(b"\n", b"\r\n"),),
        )

    def _organizer(self) -> tuple[str, str]:
        _, parameters, value = _first(self.events[0], "ORGANIZER")
        name = parameters.get("CN", "")  # "Lee, Ann" is a list unless it was quoted.
        return printable(name if isinstance(name, str) else ", ".join(name)), _address(value)


def _first(event: Sequence[Contentline], name: str) -> _Line:
    parts = (line.parts() for line in event)
    return next((line for line in parts if line[0].upper() == name), (name, Parameters(), ""))


def _address(uri: str) -> str:
    scheme, _, address = uri.strip().partition(":")
    return (
        address if scheme.lower() == "mailto" and headers.PLAIN_ADDRESS.fullmatch(address) else ""
    )
