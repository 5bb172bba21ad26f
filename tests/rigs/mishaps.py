"""Puts `elvis talk --wake` through a day's mishaps, with PulseAudio and Dovecot, in real time.

python -m tests.rigs.mishaps

After each, a synthetic caller must wake ELVIS and be answered. It takes some minutes, so the suite
runs only the restart of the sound server.
"""

import os
import signal
import tempfile
import time
from pathlib import Path

from benchmarks.lines.asleep import sleeping
from benchmarks.lines.pulse import sound_server
from elvis.lines import notices
from tests.rigs.dovecot import PASSWORD, running_dovecot
from tests.rigs.mail import letter
from tests.rigs.proxy import Proxy, serving


def mishaps(server, folder):
    with running_dovecot() as dovecot:
        user = dovecot.new_user(letter(1))
        with serving(Proxy(dovecot.port)) as network:
            network.down = True
            options = "--mailbox", dovecot.url(user, network.port)
            login = {"ELVIS_PASSWORD": PASSWORD, "ELVIS_CA_FILE": str(dovecot.certificates.ca_file)}
            with sleeping(server, folder / "calls.db", *options, **login) as elvis:

                def survived(mishap):
                    assert "message" in elvis.ask("how many messages do I have")
                    elvis.ask("goodbye")
                    print(f"Answered after {mishap}.", flush=True)

                elvis.expect("cannot reach")
                network.down = False
                elvis.expect(notices.MAIL_IS_BACK)
                survived("a start with no network")

                elvis.ask("tell me when Kim writes")
                elvis.ask("goodbye")
                network.down = True
                network.drop()
                elvis.expect("cannot reach")
                with dovecot.client(user) as client:
                    client.append("INBOX", b"From: Kim <kim@example.org>\r\nSubject: Hi\r\n\r\nHi")
                network.down = False
                elvis.expect("Kim")
                survived("a lost network, during which the awaited mail came")

                server.unplug("microphone")
                elvis.expect("sound device")
                server.await_turn()
                server.plug_in("microphone")
                elvis.expect(notices.SOUND_IS_BACK)
                survived("an unplugged microphone")

                server.close()
                elvis.expect("stopped working")
                server.start()
                elvis.expect(notices.SOUND_IS_BACK)
                survived("a restart of the sound server")

                elvis.ask("read my messages")
                elvis.process.send_signal(signal.SIGSTOP)
                network.drop()
                time.sleep(12)
                elvis.process.send_signal(signal.SIGCONT)
                survived("being frozen in mid-message, as by a laptop's sleep")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["ELVIS_HOME"] = name
        with sound_server(Path(name)) as server:
            mishaps(server, Path(name))
