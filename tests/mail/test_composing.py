"""Forwards and answers to invitations, as the recipient's program parses them."""

from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icalendar import Calendar

from elvis.mail.accounts import Account
from elvis.mail.drafts import Draft
from elvis.mail.itip import Invitation

ROBIN = Account("home", "", "robin@example.com", "Robin Hale")
INVITATION = """Content-Type: text/calendar; charset=utf-8

BEGIN:VCALENDAR
METHOD:REQUEST
BEGIN:VEVENT
UID:a1
SEQUENCE:3
RECURRENCE-ID;TZID=Europe/Oslo:20260313T140000
DTSTART;TZID=Europe/Oslo:20260313T150000
SUMMARY:Café\\, then work
ORGANIZER;CN="Lee, Ann":MAILTO:ann@example.com
ATTENDEE:mailto:bo@example.com
ATTENDEE;RSVP=TRUE:mailto:Team@example.com
BEGIN:VALARM
UID:alarm
END:VALARM
END:VEVENT
END:VCALENDAR
"""


def received(draft):
    """After a night in the Drafts folder."""
    kept = Draft.parse(draft.as_bytes(ROBIN, "a"))
    data = kept.as_bytes(ROBIN, "b")
    assert data.isascii()
    return message_from_bytes(data, policy=policy.default)


@pytest.mark.parametrize(("answer", "status"), [("decline", "DECLINED"), ("maybe", "TENTATIVE")])
def test_an_answer_names_the_occurrence_and_only_the_user(answer, status):
    invitation = Invitation.within(message_from_bytes(INVITATION.encode()))
    sent = received(invitation.answer(answer, [ROBIN.address, "team@example.com"], "Robin"))
    assert sent.get_content_type() == "multipart/alternative"
    assert sent["To"].addresses[0].addr_spec == "ann@example.com"
    assert sent["Subject"].endswith(": Café, then work")
    (event,) = Calendar.from_ical(sent.get_payload(1).get_content().encode()).walk("VEVENT")
    assert (event["uid"], event["sequence"], event["recurrence-id"].dt.hour) == ("a1", 3, 14)
    assert (event["attendee"], event["attendee"].params["partstat"]) == (
        "mailto:team@example.com",
        status,
    )
    assert "dtstamp" in event


@pytest.mark.parametrize(
    ("old", "new"), [("REQUEST", "CANCEL"), ("MAILTO:", "https:"), ("UID:a1", "junk")]
)
def test_what_asks_for_no_answer_gets_none(old, new):
    assert Invitation.within(message_from_bytes(INVITATION.replace(old, new).encode())) is None


def test_a_forward_keeps_raw_bytes_and_enclosed_messages():
    original = (
        b'Subject: Files\nContent-Type: multipart/mixed; boundary="b"\n\n'
        b"--b\nContent-Type: text/html; charset=latin-1\n\n<p>Caf\xe9</p>\n"
        b"--b\nContent-Type: application/pdf; name=a.pdf\nContent-Transfer-Encoding: binary\n\n"
        b"\xff\x00\n\r\n.\n--b\nContent-Type: message/rfc822\n\nSubject: Inner\n\nHello.\n--b--\n"
    )
    sent = received(Draft.forward(message_from_bytes(original)))
    file, enclosed = sent.iter_attachments()
    assert "Café" in sent.get_body().get_content()
    assert (file.get_filename(), file.get_content()) == ("a.pdf", b"\xff\x00\n\r\n.")
    assert enclosed.get_content()["Subject"] == "Inner"


def test_a_reply_to_all_of_ones_own_message_goes_to_its_recipients():
    own = b"From: robin@example.com\nTo: a@example.com, ROBIN@example.com\nCc: A@example.com\n\n"
    draft = Draft.reply_to_all(message_from_bytes(own), "", [ROBIN.address])
    assert (len(draft.to), draft.cc) == (1, ())


def forwarded(html, plain=None):
    message = EmailMessage()
    if plain is not None:
        message.set_content(plain)
    message.add_alternative(html, subtype="html")
    return Draft.forward(message)


def test_a_forward_holds_what_the_html_shows_where_the_plain_text_is_a_stub():
    html = (
        '<style>p {}</style><p>Now <s>$40</s>$25 at <a href="https://x.example">our shop</a><![ x]>'
    )
    html += "<pre>a\n  b  c</pre>"
    assert forwarded(html, "View online.").tail.splitlines()[2:] == [
        "Now [crossed out: $40] $25 at our shop <https://x.example>",
        "",
        "a",
        "b  c",
    ]
    assert forwarded(html, "Now it is $25 at our shop.").tail.endswith("is $25 at our shop.")


def test_html_past_the_limits_is_forwarded_as_it_is():
    (part,) = received(forwarded("Line<br>" * 50_001)).get_payload()[1:]
    assert part.get_content().count("Line<br>") == 50_001


TAGS = ["<p>", "</p>", "<div>", "<br>", "<td>", "<table>", "<s>", "<a href=x>", "</a>", "<![ ]>"]


@given(st.lists(st.sampled_from(TAGS), max_size=20))
def test_a_forward_loses_no_word_of_any_html(tags):
    assert forwarded("".join(f"{tag} word " for tag in tags)).tail.count("word") == len(tags)


@given(st.integers(40, len(INVITATION)), st.integers(0, 9), st.sampled_from([*'{;:,"\\\n=', ""]))
def test_a_damaged_invitation_is_answered_or_is_none(at, cut, scrap):
    text = INVITATION[:at] + scrap + INVITATION[at + cut :]
    if invitation := Invitation.within(message_from_bytes(text.encode())):
        assert received(invitation.answer("accept", [ROBIN.address], ""))["To"]


def test_an_organizers_name_with_a_bare_comma_is_a_name():
    bare = message_from_bytes(INVITATION.replace('"Lee, Ann"', "Lee,Ann").encode())
    draft = Invitation.within(bare).answer("accept", [ROBIN.address], "")
    assert draft.names == {"ann@example.com": "Lee, Ann"}
