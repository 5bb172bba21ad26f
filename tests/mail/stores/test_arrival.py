"""When a message counts as having arrived, whatever its sender's clock said."""

import os
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from elvis.mail.store import INBOX
from elvis.mail.stores import open_account, open_store
from tests.rigs.mail import make_maildir

NOW = datetime.now(UTC).replace(microsecond=0)


@pytest.fixture(params=["maildir", "imap"])
def ages(request, tmp_path):
    """Takes each message's age in days by its Date, its Received and the mailbox's own time."""

    def message(number, written, received):
        head = f"From: ann@example.com\nSubject: {number}\nDate: {format_datetime(ago(written))}\n"
        trace = "" if received is None else f"Received: by mx; {format_datetime(ago(received))}\n"
        return f"{trace}{head}\nText.".encode()

    def listed(*times):
        messages = [message(number, *one[:2]) for number, one in enumerate(times)]
        if request.param == "imap":
            dovecot = request.getfixturevalue("dovecot")
            with dovecot.client(user := dovecot.new_user()) as client:
                for data, one in zip(messages, times, strict=True):
                    client.append("INBOX", data, msg_time=ago(one[2]))
            store = open_account(dovecot.account(user))
        else:
            make_maildir(tmp_path, *messages)
            for number, one in enumerate(times):
                os.utime(tmp_path / f"new/{number}.host", (ago(one[2]).timestamp(),) * 2)
            store = open_store(str(tmp_path))
        with closing(store):
            envelopes = store.envelopes(INBOX)
        assert [one.date for one in envelopes] == sorted((e.date for e in envelopes), reverse=True)
        by_number = sorted(envelopes, key=lambda one: one.subject)
        return [(NOW - one.date) / timedelta(days=1) for one in by_number]

    return listed


def ago(days):
    return NOW - timedelta(days=days)


def test_a_wrong_clock_is_overruled_by_the_receiving_server(ages):
    assert ages((9000, 2, 0), (-500, 3, 0), (1, 1, 0)) == [2, 3, 1]


def test_with_no_received_header_the_mailboxs_time_counts(ages):
    assert ages((30, None, 30), (800, None, 1), (-500, None, 2)) == [30, 1, 2]


def test_mail_that_was_copied_in_keeps_its_dates_unless_they_are_absurd(ages):
    dates = [9000, 800, 30, 2, -500]
    assert ages(*((days, None, 1) for days in dates)) == [1, 800, 30, 2, 1]


def test_a_time_in_the_other_half_of_the_year_is_not_an_hour_off(ages, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        found = ages((400, None, 400), (-1, None, 182), (-1, None, 91), (-1, None, 273))
    time.tzset()
    assert found == [400, 182, 91, 273]
