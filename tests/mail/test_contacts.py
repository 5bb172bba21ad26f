"""vCard files, the address book on disk, and numbers in signatures."""

from email import message_from_string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.errors import ElvisError
from elvis.mail.contacts import AddressBook, Contact, Entries, numbers_in_signature, read_vcards
from elvis.mail.store import MailError
from tests.rigs.command import elvis

CARDS = """BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BCl=
ler;Eva;;;
TEL;CELL:+1 202 555 0101
TEL;FAX:+1 202 555 0102
EMAIL;HOME:eva@example.org
PHOTO;ENCODING=BASE64;JPEG:not
 base64

END:VCARD
BEGIN:VCARD
VERSION:4.0
FN:Bo Chen\\, Jr.
NICKNAME:Dad,Bobo
item1.EMAIL;TYPE=work:bo@exam
 ple.com
EMAIL:not an address
END:VCARD
BEGIN:VCARD
FN:Cut Short
"""


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_cards_of_each_version_are_read_and_faults_are_named(tmp_path, encoding, newline):
    (tmp_path / "a.vcf").write_text(CARDS, encoding, newline=newline)
    contacts, faults = read_vcards(tmp_path / "a.vcf")
    assert contacts == [
        Contact("Eva Müller", "eva@example.org", ("+1 202 555 0101",)),
        Contact("Bo Chen, Jr.", "bo@example.com", (), ("Dad", "Bobo")),
    ]
    assert [fault[:6] for fault in faults] == ["Card 2", "Card 3"]


SCRAPS = ["", ";", ":", "=\n", "\n", "\\", '"', ";ENCODING=b", ";CHARSET=x", ";QUOTED-PRINTABLE"]


@given(st.integers(12, CARDS.index("END:")), st.integers(0, 20), st.sampled_from(SCRAPS))
def test_a_damaged_card_costs_no_other(tmp_path_factory, at, cut, scrap):
    path, second = tmp_path_factory.getbasetemp() / "a.vcf", CARDS.index("\nBEGIN")
    path.write_text(CARDS[:at] + scrap + CARDS[min(at + cut, second) :])
    assert read_vcards(path)[0][-1].address == "bo@example.com"


def test_too_many_cards_or_fields_are_refused_before_they_are_parsed(tmp_path):
    card = "BEGIN:VCARD\nFN:Bo\n{}END:VCARD\n".format
    (tmp_path / "a.vcf").write_text(card("EMAIL:bo@example.com\n" * 100))
    assert "over 100 names" in read_vcards(tmp_path / "a.vcf")[1][0]
    (tmp_path / "a.vcf").write_text(card("") * 20_001)
    with pytest.raises(ElvisError, match="over 20,000 cards"):
        read_vcards(tmp_path / "a.vcf")


def test_imported_contacts_are_owner_only_and_known_in_a_call(tmp_path, call):
    (tmp_path / "a.vcf").write_text(CARDS)
    (mailbox := tmp_path / "one.eml").write_text("From: x@example.com\n\nHello.")
    assert (
        "imported: 2"
        in elvis("contacts", "import", tmp_path / "a.vcf", "--mailbox", mailbox).stdout
    )
    assert AddressBook(str(mailbox)).path.stat().st_mode & 0o777 == 0o600
    assert "message to Bo Chen" in call(mailbox).say("email my dad")


def test_a_change_is_taken_back_without_what_came_since():
    ann, bo, cy = (Contact(name, f"{name}@example.com") for name in ("ann", "bo", "cy"))
    before = Entries((ann,))
    after = before.without(ann).adding([bo])
    assert after.adding([cy]).following(after, before) == Entries((cy, ann))


def test_a_damaged_book_is_never_written_over():
    book = AddressBook("mailbox")
    book.change(lambda entries: entries)
    book.path.write_text("{")
    with pytest.raises(MailError, match="Mend or move"):
        book.change(lambda entries: entries)
    assert book.path.read_text() == "{"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Hi.\n\nAnn Lee\nTel: +44 20 7946 0001 | Fax: +44 20 7946 0002", ["+44 20 7946 0001"]),
        ("Hi.\n-- \nSales\n(202) 555-0100", ["(202) 555-0100"]),
        pytest.param("Hi." + "\n" * 99_000 + "Ann\n202 555 0100", ["202 555 0100"], id="blank"),
        ("Bo's phone: 202 555 0100\n\nAnn\nOrder 12345678", []),
        ("Yes.\nAnn\n\nOn Monday, Bo wrote:\n> Bo\n> 202 555 0100", []),
    ],
)
def test_only_the_senders_own_number_is_found(text, numbers):
    message = message_from_string(f"From: Ann Lee <ann@example.com>\n\n{text}")
    assert numbers_in_signature(message) == numbers
