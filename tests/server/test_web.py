import json
import os
import pty
import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.lines.wires import PUBLIC_URL, BrowserWire, TwilioWire
from elvis.lines.twilio import signature
from elvis.process import cores
from tests.rigs.server import ELVIS, TOKEN, TWILIO_TOKEN, Caller, until

LINK = r"http://127.0.0.1:(\d+)/#token=(\w+)"


def fetch(server, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port("browser"), timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    return response


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 200),
        ("/", {"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ("/", {"Origin": PUBLIC_URL}, 200),
        ("/", {"Host": "rebound.example"}, 421),
        ("/", {"Host": "localhost:port"}, 421),
        ("/call", {"Origin": "https://other.example"}, 403),
        ("/call", {"Origin": "http://127.0.0.1:1"}, 403),
        ("/call", {"Origin": "null"}, 403),
        ("/call", {}, 400),
        ("/static/..%2Fapp.py", {}, 404),
        ("/metrics", {"X_Forwarded_For": "127.0.0.2"}, 401),
        ("/metrics", {"X_Forwarded_For": "127.0.0.2", "Authorization": f"Bearer {TOKEN}"}, 200),
    ],
)
def test_who_gets_what(server, path, headers, status):
    response = fetch(server, path, **headers)
    assert response.status == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_call_needs_the_token_even_with_no_pin(server):
    url = f"ws://127.0.0.1:{server.port('browser')}/call"
    for protocols in (None, ["elvis"], ["elvis", TOKEN[:-1]]):
        with connect(url, subprotocols=protocols, proxy=None) as socket:
            until(lambda socket=socket: socket.close_code == 4403)
    assert TOKEN[:-1] not in server.output


def test_health_and_metrics_follow_a_call(server):
    until(lambda: server.metric("elvis_calls_active") == 0)
    ended = server.metric("elvis_calls_total", line="twilio", ending="goodbye")
    replies = server.metric("elvis_reply_seconds_count", line="twilio")
    with server.dial("twilio") as caller:
        caller.await_speech()
        assert json.loads(fetch(server, "/health").text) == {
            "status": "ok",
            "calls": 1,
            "limit": min(20 * cores(), 40),
        }
        caller.say("goodbye")
        caller.await_hang_up()
    assert [event["event"] for event in caller.wire.events] == ["clear", "mark"]
    assert server.metric("elvis_calls_total", line="twilio", ending="goodbye") == ended + 1
    assert server.metric("elvis_reply_seconds_count", line="twilio") == replies + 1


def test_the_signature_is_that_of_twilios_published_example():
    number = "+14158675309"
    form = {"To": "+18005551212", "From": number, "Caller": number, "Digits": "1234"}
    form["CallSid"] = "CA1234567890ABCDE"
    url = "https://mycompany.com/myapp.php?foo=1&bar=2"
    assert signature("12345", url, form.items()) == "RSOYDt4T1cUTdK1PDd93/VVr8B8="


def test_twilios_webhook_and_stream_need_the_right_signature(server):
    form = {"CallSid": "CA1", "From": "+15550100", "FromCity": "SÃO PAULO", "FromZip": ""}
    signed = signature(TWILIO_TOKEN, f"{PUBLIC_URL}/twilio?a=b%20c", form.items())
    answer = fetch(server, "/twilio?a=b%20c", urlencode(form), X_Twilio_Signature=signed)
    stream = ElementTree.fromstring(answer.text).find("Connect/Stream")
    assert stream.get("url") == "wss://localhost/twilio/stream"
    altered = urlencode(form | {"From": "+15550199"})
    assert fetch(server, "/twilio?a=b%20c", altered, X_Twilio_Signature=signed).status == 403
    assert fetch(server, "/twilio", urlencode(form)).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        TwilioWire(server.port("browser"), "another account's token")


def test_a_port_in_use_is_named(server, tmp_path):
    address = f"127.0.0.1:{server.port('browser')}"
    command = [ELVIS, "serve", "--db", tmp_path / "calls.db", "--web", address]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"Cannot listen on {address}" in result.stderr


def test_plain_elvis_offers_the_page_where_there_is_no_sound_device(tmp_path):
    without_sound = "import sys; sys.modules['sounddevice'] = None; import elvis.__main__"
    command = [sys.executable, "-c", without_sound, "--db", tmp_path / "calls.db"]
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(command, stdin=terminal, stderr=subprocess.PIPE, text=True) as process:
        try:
            link = next(filter(None, (re.search(LINK, line) for line in process.stderr)))
            with Caller(BrowserWire(int(link[1]), link[2])) as caller:
                caller.await_speech()
        finally:
            process.terminate()
            os.close(keyboard)
    assert process.returncode == 0


def test_a_damaged_people_file_is_named_in_one_line(server):
    file = server.db.with_name("config") / "people.db"
    file.parent.mkdir(exist_ok=True)
    file.write_text("Not a database, though long enough to be taken for one." * 9)
    try:
        assert fetch(server, "/call").status == 503
    finally:
        file.unlink()
    assert "people.db: file is not a database. Restore it" in server.output
