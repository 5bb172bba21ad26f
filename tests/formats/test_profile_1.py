import shutil
from pathlib import Path

from elvis.apps.mail.profile import Bookmark, Profile, ProfileFile, Watch
from elvis.dialogue.manner import Manner
from elvis.mail.files import Memory


def test_a_profile_of_version_1_opens_whole():
    path = (memory := Memory("robin@imap.example.com:993")).file("data", "profile.json")
    path.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("profile-1.json"), path)
    eva, known = (("Eva Müller", "eva@example.org"),), {"9f6f75e41b6fd516": 1772355600}
    assert ProfileFile(memory).read() == Profile(
        Manner(2, 1.6),
        ("next", "read"),
        Bookmark("Inbox", ("9f6f75e41b6fd516", "1ecf13f7d08d15a8"), 3),
        (Watch("0a1b2c3d", "Eva Müller", eva, "visa", False, known, 1772000000),),
    )
