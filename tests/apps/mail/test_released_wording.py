"""Users' copies of the released grammars and prompts go on working."""

import tarfile
from pathlib import Path

from elvis.nlu import examples, training
from tests.rigs.caller import calling

RELEASED = Path(__file__).parents[2] / "formats/1/wording.tar.gz"


def test_the_released_grammars_and_prompts_still_hold_a_call(tmp_path, monkeypatch, caplog):
    with tarfile.open(RELEASED) as archive:
        archive.extractall(tmp_path, filter="data")
    own = {name: tmp_path / name for name in ("grammars", "prompts")}

    def fit(job):
        """Every example has been drawn by now. To fit them too would take half a minute."""
        raise training.ElvisError("Drawn.")

    for draws in ("_DRAWS_PER_EXAMPLE", "_DRAWS_PER_BLOCK", "_DRAWS_PER_KIND", "_MIN_PER_EXAMPLE"):
        monkeypatch.setattr(examples, draws, 2)
    monkeypatch.setattr(training, "_fit_apart", fit)
    monkeypatch.setattr(training, "cache_folder", lambda: tmp_path)
    with calling(tmp_path / "log.db", **own) as call:
        caller = call()
        assert "10:30" in caller.say("read my messages from Kim")
        assert caller.say("delete", "yes").startswith("Deleted")
        assert "Shall I send it?" in caller.say("next", "reply", "Noon suits me.")
        assert caller.say("yes", "help", "goodbye").endswith("Goodbye.")
    assert caplog.messages[0].endswith("Drawn.")
