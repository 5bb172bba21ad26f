"""A server may say anything of a message's parts."""

from unittest.mock import Mock, patch

from hypothesis import given
from hypothesis import strategies as st

from elvis.mail.stores.imap import bodystructure
from elvis.mail.text.body import read_body

TEXT = b'("text" "plain" ("charset" "utf-8") NIL NIL "7bit" 6 1)'
ENCLOSED = b'("message" "rfc822" NIL NIL NIL "7bit" 9 (NIL NIL) %s 1)' % TEXT
STRUCTURE = b'(%s%s "mixed" ("boundary" "b"))' % (TEXT, ENCLOSED)
SCRAPS = [b"", b"(", b")", b"()", b'"', b" NIL ", b" -1 ", b"{5}", b'"multipart" ', b"\\", b"\xff"]


def sections(_client, _uid, names):
    def content(name):
        return b"X-A: b\n\n" if name.endswith(("HEADER", "MIME")) else b"X-A: b\n\nHello."

    return {name: content(name) for name in names}


@given(st.integers(0, len(STRUCTURE)), st.integers(0, 12), st.sampled_from(SCRAPS))
def test_a_damaged_structure_never_makes_the_message_damaged(at, cut, scrap):
    client, structure = Mock(), STRUCTURE[:at] + scrap + STRUCTURE[at + cut :]
    client._command_and_check.return_value = [b"1 (UID 7 BODYSTRUCTURE %s)" % structure]
    with patch.object(bodystructure, "sections", sections):
        assert read_body(lambda: bodystructure.without_attachments(client, 7)).readable
