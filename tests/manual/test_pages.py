"""The manual stays in step with the product."""

import re
from importlib.util import find_spec
from inspect import get_annotations

import pytest
from typer.main import get_command

from elvis.apps.mail import APP
from elvis.cli import app
from tests.rigs.manual import PAGES, README, ROOT, title

NOTES = [ROOT / name for name in ("CONTRIBUTING.md", "SECURITY.md", "prompts/README.md")]
each_page = pytest.mark.parametrize("page", PAGES + NOTES, ids=title)
MANUAL = " ".join(page.read_text() for page in PAGES)
SOURCE = " ".join(path.read_text() for path in (ROOT / "elvis").rglob("*.py"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def every_command(command, name="elvis"):
    yield name, command
    for word, below in getattr(command, "commands", {}).items():
        yield from every_command(below, f"{name} {word}")


COMMANDS = dict(every_command(get_command(app)))


@each_page
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_commands_have_the_options_that_are_shown(page):
    for shown in re.findall(r"(?<![\w/.-])elvis [^`#|>\n]*", page.read_text()):
        named = max((name for name in COMMANDS if f"{shown} ".startswith(f"{name} ")), key=len)
        command = COMMANDS["elvis talk" if named == "elvis" else named]
        known = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        assert set(re.findall(r" (--[\w-]+)", shown)) <= known | {"--help", "--version"}, shown


@each_page
def test_benchmarks_and_source_files_that_are_named_exist(page):
    text = page.read_text()
    assert [
        name for name in re.findall(r"-m (benchmarks[\w.]*\w)", text) if not find_spec(name)
    ] == []
    places = (ROOT, ROOT / "elvis", ROOT / "elvis/apps")
    for path in re.findall(r"`(\w+/[\w/]+\.py)`(?!:\n)", text):
        assert any((place / path).exists() for place in places), path


def test_pages_that_the_source_names_exist():
    assert [
        page for page in re.findall(r"docs/[\w/-]+\.md", SOURCE) if not (ROOT / page).exists()
    ] == []


def test_the_readme_lists_every_page():
    assert [title(page) for page in PAGES[1:] if title(page) not in README.read_text()] == []


def test_every_command_and_variable_is_documented():
    names = {*COMMANDS, *re.findall(r"\bELVIS_[A-Z_]+", SOURCE)}
    assert sorted(name for name in names if name not in MANUAL) == []


def test_the_prompt_variables_that_are_listed_exist():
    listed = (ROOT / "prompts/README.md").read_text().partition("## In the mail application")[2]
    classes = APP.design.view, *APP.design.view_parts
    known = {name for each in classes for name in (*dir(each), *get_annotations(each))}
    assert {*re.findall(r"`([a-z_]+)[`(]", listed)} - known == set()
