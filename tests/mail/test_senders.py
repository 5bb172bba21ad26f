from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elvis.mail import senders
from elvis.mail.senders import SenderDirectory, SenderKind
from elvis.mail.text import headers, mime

UNSUBSCRIBE = "List-Unsubscribe: <https://example.com/u>"


def message(*lines):
    return mime.parse_headers("".join(f"{line}\n" for line in (*lines, "")).encode())


def sent(name, address, kind=SenderKind.PERSON, failed_check=False):
    return SimpleNamespace(sender=name, address=address, kind=kind, failed_check=failed_check)


@pytest.mark.parametrize("sign", "'&=~%+!#$*/?^`{|}")
@pytest.mark.parametrize("form", ["{}", "Sean <{}>", "{} (Sean)", "{}, bo@example.com"])
def test_an_address_is_whole(sign, form):
    address = f"sean.o{sign}brien@example.com"
    written = form.format(address)
    assert headers.sender(message(f"From: {written}"))[1] == address
    assert headers.reply_address(message(f"From: {written}")) == address
    assert headers.reply_address(message("From: a@b.example", f"Reply-To: {written}")) == address


@pytest.mark.parametrize("written", ['"sean o"@example.com', "séan@example.com", "(" * 2000])
def test_no_reply_goes_to_a_part_of_an_address(written):
    assert headers.reply_address(message(f"From: {written}")) == ""


def test_an_address_in_the_name_is_not_the_address():
    for name in ("boss@firm.example", '"boss@firm.example"', '"Boss <boss@firm.example>"'):
        assert headers.reply_address(message(f"From: {name} <x@b.example>")) == "x@b.example"


@pytest.mark.parametrize(
    ("kind", "sender", "subject", "more"),
    [
        ("person", "Kim Lee <kim@firm.example>", "Your invoice", ""),
        ("person", "Kim Lee <kim@firm.example>", "Following up", UNSUBSCRIBE),
        ("person", "Acme <sales@acme.example>", "Re: Quote", ""),
        ("newsletter", "Acme <hello@acme.example>", "New for spring", UNSUBSCRIBE),
        ("newsletter", "Acme <no-reply@news.acme.example>", "New for spring", UNSUBSCRIBE),
        ("notification", "Acme <no-reply@acme.example>", "Something", UNSUBSCRIBE),
        ("notification", "Acme <info@acme.mailer.example>", "Your receipt", ""),
        ("notification", "Town Library <notices@books.example>", "Hold ready", ""),
        ("notification", "Acme <hello@acme.example>", "Ticket #4412", UNSUBSCRIBE),
        ("notification", "Acme <hello@acme.example>", "Jo added a task", UNSUBSCRIBE),
        ("notification", "Kim Lee <news@code.example>", "Faster", "X-GitHub-Reason: mention"),
        ("list", "Kim Lee <k@firm.example>", "News", "List-Post: <mailto:all@firm.example>"),
    ],
)
def test_kinds(kind, sender, subject, more):
    assert senders.kind(message(f"From: {sender}", f"Subject: {subject}", more)) == kind


@pytest.mark.parametrize(
    ("address", "list_id", "names"),
    [
        ("a@mail.north-wind.co.uk", "", ("north wind", "north wind.co.uk")),
        ("a@gmail.com", "<choir.lists.example>", ("choir",)),
        ("a@github.com", "acme/api <x.github.com>", ("github", "github.com", "acme api", "api")),
        ("a@gmail.com", "9735795484d2mc list <9735795484d2.list-id.example>", ()),
        ("", "", ()),
    ],
)
def test_a_sender_is_also_known_by_domain_and_list(address, list_id, names):
    assert (
        senders.aliases(address, senders.list_name(message("From: a", f"List-Id: {list_id}")))
        == names
    )


def test_a_service_under_a_colleagues_name_is_neither_he_nor_an_impostor():
    notice = sent("David Chen", "notifications@github.com", SenderKind.NOTIFICATION)
    own = sent("David Chen", "dc@firm.example")
    directory = SenderDirectory([own, notice])
    assert (senders.via(notice), senders.via(own)) == ("github.com", "")
    assert senders.via(sent("GitHub", "noreply@github.com", SenderKind.NOTIFICATION)) == ""
    assert (directory.usual_address(own), directory.usual_address(notice)) == ("", "")


@pytest.mark.parametrize(
    ("known", "other", "is_strange"),
    [
        (("Margaret Okafor", "mo@firm.example"), ("OKAFOR Margaret", "mo@f1rm.example"), True),
        (("Margaret Okafor", "mo@firm.example"), ("Margaret Оkafor", "mo@f1rm.example"), True),
        (("Margaret Okafor", "mo@gmail.com"), ("Margaret Okafor", "mo1@gmail.com"), True),
        (("PayPal", "service@paypal.com"), ("PayPal Support", "a@paypal.com.example"), True),
        (("Margaret Okafor", "mo@firm.example"), ("Margaret Okafor", "MO@firm.example"), False),
        (("PayPal", "service@paypal.com"), ("PayPal", "news@mail.paypal.com"), False),
        (("Customer Service", "a@shop.example"), ("Customer Service", "a@bank.example"), False),
        (("Kim", "k@firm.example"), ("Kim", "k@club.example"), False),
    ],
)
def test_a_known_name_on_a_strange_address(known, other, is_strange):
    directory = SenderDirectory([sent(*other)] * 3 + [sent(*known)])
    assert directory.usual_address(sent(*other)) == (known[1] if is_strange else "")
    assert directory.usual_address(sent(*known)) == ""


def test_coming_first_does_not_make_an_address_the_usual_one():
    real, false = sent("Ann Lee", "ann@firm.example"), sent("Ann Lee", "ann@else.example")
    failed = sent("Ann Lee", "ann@else.example", failed_check=True)
    assert SenderDirectory([real, failed]).usual_address(failed) == real.address
    assert SenderDirectory([real, false], known=[real.address]).usual_address(false) == real.address


def hop(source, by):
    return f"Received: from {source} ({source} [192.0.2.1]) by {by}; Fri, 1 Jan 2027 09:00 +0000"


def results(text):
    return f"Authentication-Results: {text}"


BORDER = hop("out.sender.example", "mx.home.example")
MICROSOFT = (
    hop("a.prod.outlook.com", "b.prod.outlook.com"),
    hop("c.prod.protection.outlook.com", "d.outlook.office365.com"),
)


@pytest.mark.parametrize(
    ("failed", "lines"),
    [
        (True, [results("mx.home.example; dmarc=fail"), BORDER]),
        (True, [hop("mx1", "store.internal"), results("any; spf=pass;\n DMARC=Fail"), BORDER]),
        (True, ["Received: by 2002:a05::1", BORDER, results("mx.home.example; dmarc=fail")]),
        (True, [*MICROSOFT, results("spf=none; dmarc=fail action=none"), BORDER]),
        (True, [BORDER, results("home.example; spf=fail; dkim=none")]),
        (True, [results("home.example; dmarc=fail"), BORDER, results("home.example; dmarc=pass")]),
        (True, [BORDER, results("home.example; dmarc=fail"), results("home.example; dmarc=pass")]),
        (True, [results('home.example; spf=none (; dmarc=pass) a="; dmarc=pass"; dmarc=fail')]),
        (
            True,
            [BORDER, results("dkim.home.example; dkim=none"), results("home.example; dmarc=fail")],
        ),
        (True, [results("a.home.example; spf=fail"), BORDER, results("home.example; dkim=pass")]),
        (False, [BORDER]),
        (False, [BORDER, results("mx.sender.example; dmarc=fail")]),
        (False, [BORDER, results("dmarc=fail")]),
        (False, [BORDER, hop("a.example", "b.example"), results("mx.home.example; dmarc=fail")]),
        (False, [results("home.example; dmarc=pass"), BORDER, results("home.example; dmarc=fail")]),
        (False, [results("home.example; spf=fail; dkim=pass"), BORDER]),
        (False, [results("home.example; spf=softfail; dmarc=none (dmarc=fail)"), BORDER]),
        (False, ["ARC-" + results("i=1; home.example; dmarc=fail"), BORDER]),
    ],
)
def test_only_the_receiving_servers_verdict_counts(failed, lines):
    assert senders.failed_check(message(*lines, "From: a@sender.example")) is failed


def test_arrival_is_by_the_last_servers_clock():
    late = message(BORDER, "Date: Sat, 1 Jan 2000 09:00 +0000")
    assert headers.arrival(late).year == 2027


@given(st.lists(st.sampled_from([*'<>@"(),;:.[\\é ', "a", "by ", "dmarc=fail", "=?"])).map("".join))
def test_any_headers_give_an_answer(text):
    odd = message(*(f"{name}: {text}" for name in senders.HEADERS[:12]))
    one = sent(*headers.sender(odd), senders.kind(odd), senders.failed_check(odd))
    assert all(senders.aliases(one.address, senders.list_name(odd)))
    assert SenderDirectory([one]).usual_address(one) == ""
