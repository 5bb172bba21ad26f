"""Checks as JUnit XML, for a CI server."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from elvis.errors import ElvisError
from elvis.lines.script.checks import Check
from elvis.plaintext import one_line


def write_junit(path: Path, results: Sequence[tuple[str, list[Check]]]) -> None:
    """One suite for each script, and one case for each expectation."""
    root = ElementTree.Element("testsuites")
    for script, checks in results:
        failures = sum(not check.passed for check in checks)
        suite = _element(root, "testsuite", name=script, tests=len(checks), failures=failures)
        for check in checks:
            name = f"{check.step}: {check.expected}"
            case = _element(suite, "testcase", classname=script, name=name)
            if not check.passed:
                _element(case, "failure", message=f"found {check.found}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)
    except OSError as error:
        raise ElvisError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _element(parent: ElementTree.Element, tag: str, **values: object) -> ElementTree.Element:
    """XML cannot hold control characters, even escaped."""
    text = {key: one_line(str(value)) for key, value in values.items()}
    return ElementTree.SubElement(parent, tag, text)
