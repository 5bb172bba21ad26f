import shutil
from dataclasses import replace

import pytest

from elvis import data
from elvis.apps.mail import APP
from elvis.apps.mail.design import DESIGN
from elvis.dialogue.application import Application
from elvis.dialogue.design import Choice, Junction, Route, State
from elvis.dialogue.manager import DialogueManager
from elvis.dialogue.policies import DefaultPolicy, limit_options
from elvis.errors import ElvisError
from tests.rigs.caller import calling


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(data.PROMPTS, tmp_path / "prompts")
    shutil.copytree(data.GRAMMARS, tmp_path / "grammars")

    def edit(file, old, new):
        text = (tmp_path / file).read_text()
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new, 1))

    return edit


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("prompts/mail/who.yaml", "like: reading\n", "", "help: this prompt is missing"),
        ("prompts/mail/who.yaml", "like: reading", "like: raeding", "like: there is no state"),
        ("prompts/mail/who.yaml", "message.", "massage.", "initial: unknown variable 'massage'"),
        ("prompts/mail/who.yaml", ".sender", ".sendr", "initial: unknown attribute 'sendr'"),
        ("prompts/mail/who.yaml", ".sender", ".__class__", "initial: unknown attribute"),
        ("prompts/mail/who.yaml", "}}", "", "initial: expected"),
        ("prompts/mail/who.yaml", "sender", "sender|loud", "initial: No filter named 'loud'"),
        ("prompts/mail/who.yaml", "initial", "intial", "intial: unknown key"),
        ("prompts/mail/inbox.yaml", "'sorry'", "'sory'", "rejection.1: there is no phrase"),
        ("prompts/mail/_phrases.yaml", "faster:", "quicker:", "faster: this phrase is missing"),
        ("grammars/mail/done.yaml", "undo:", "redo:", "intents.redo: no route"),
    ],
)
def test_a_fault_names_its_file_and_key(copy, tmp_path, file, old, new, cause):
    copy(file, old, new)
    with pytest.raises(ElvisError, match=f"{file}: {cause}"):
        Application(DESIGN, tmp_path / "grammars", tmp_path / "prompts")


@pytest.mark.parametrize(
    ("states", "routes", "cause"),
    [
        ([State("island")], [], "leads to 'island'"),
        ([], [Route("fly", "moon")], "declare the state 'moon'"),
        ([Junction("fork")], [Route("fly", "fork")], "'fork' needs a last route"),
    ],
)
def test_a_design_must_be_whole(states, routes, cause):
    design = replace(DESIGN, states=[*DESIGN.states, *states], routes=[*DESIGN.routes, *routes])
    with pytest.raises(ElvisError, match=cause):
        Application(design, data.GRAMMARS, data.PROMPTS)


def test_a_new_choice_point_takes_a_declaration_and_a_prompt(copy, tmp_path):
    copy("prompts/mail/goodbye.yaml", "Goodbye.", "{% if tone == 'warm' %}Take care.{% endif %}")
    tone = Choice("tone", ("plain", "warm"), default="warm")
    states = [replace(s, choice=tone) if s.name == "goodbye" else s for s in DESIGN.states]
    design = replace(DESIGN, states=states)
    application = Application(design, data.GRAMMARS, tmp_path / "prompts")
    options = limit_options(design.choices, ())
    dialogue = DialogueManager(application, APP.open_agent("inbox1"), DefaultPolicy(), options)
    dialogue.start()
    assert dialogue.hear(dialogue.grammar.recognize("bye")).text == "Take care."
    assert [decision.value for decision in dialogue.decisions] == ["open", "guided", "warm"]


def test_what_a_user_s_copy_lacks_comes_from_the_application(copy, tmp_path):
    (tmp_path / "grammars/mail/confirm_batch.yaml").unlink()
    (own := tmp_path / "own" / "mail").mkdir(parents=True)
    (own / "_phrases.yaml").write_text("stopped: Halted.")
    with calling(tmp_path / "log.db", prompts=own.parent, grammars=tmp_path / "grammars") as call:
        assert (call().say("stop"), call().say("bye")) == ("Halted.", "Goodbye.")


def test_a_copy_that_would_do_nothing_is_refused(tmp_path):
    with pytest.raises(ElvisError, match="no folder"):
        Application(DESIGN, data.GRAMMARS, data.PROMPTS, own_prompts=tmp_path)
    (tmp_path / "mail").mkdir()
    with pytest.raises(ElvisError, match=r"greeting\.yaml"):
        Application(DESIGN, data.GRAMMARS, data.PROMPTS, own_grammars=tmp_path)


def test_users_change_what_is_said_and_heard_in_yaml(copy, tmp_path):
    copy("prompts/mail/goodbye.yaml", "Goodbye.", "Elvis has left the building.")
    copy("grammars/mail/_controls.yaml", "hang up|", "toodle pip|")
    folders = {name: tmp_path / name for name in ("grammars", "prompts")}
    with calling(tmp_path / "log.db", **folders) as call:
        assert call().say("toodle pip") == "Elvis has left the building."


def test_a_copy_of_a_phrase_keeps_the_part_that_tells_of_failures(tmp_path):
    (own := tmp_path / "mail").mkdir()
    (own / "_phrases.yaml").write_text("news: Nothing new.")
    with calling(tmp_path / "log.db", prompts=tmp_path) as call:
        said = call().say("read my messages from Kim", "reply", "Noon suits me.", "save it")
    assert "Saved as a draft. Nothing new." in said
