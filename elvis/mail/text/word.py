"""Reads a Word file (.docx) as it stands with its tracked changes accepted.

python-docx opens the file. Its own `text` would leave out insertions, form controls, text boxes,
inner tables and footnotes without a sign, so the XML is walked here.
"""

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx
from docx.opc.oxml import parse_xml
from docx.oxml.ns import qn

# "Fallback" repeats a text box for old programs, and "pPr" holds tab stops that are no tabs.
_NOT_SHOWN = {"del", "moveFrom", "Fallback", "pPr"}
_SIGNS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "oMath": " (a formula) "}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOTES = ("footnote", "endnote")


class WordFile:
    """One file's text. A damaged file raises whatever the library does."""

    def __init__(self, data: bytes) -> None:
        document = docx.Document(io.BytesIO(data))
        self._body = document.element.body
        self._headings = {
            style.style_id
            for style in document.styles
            if (style.name or "").startswith(("Heading", "Title"))
        }
        self._notes = {
            (f"{kind}Reference", note.get(qn("w:id"))): note
            for link in document.part.rels.values()
            for kind in _NOTES
            if link.reltype.endswith(f"/{kind}s")
            for note in parse_xml(link.target_part.blob)
        }

    def paragraphs(self) -> Iterator[tuple[str, bool]]:
        """Each with whether it is a heading. A table's row counts as one."""
        return self._blocks(self._body)

    def _blocks(self, parent: Any) -> Iterator[tuple[str, bool]]:
        for child in _shown(parent):
            if _name(child) == "p":
                yield self._text(child), _setting(child, "pPr", "pStyle") in self._headings
            elif _name(child) == "tr":
                yield self._line(child, ", "), False
            else:
                yield from self._blocks(child)

    def _line(self, parent: Any, joint: str = " ") -> str:
        return joint.join(filter(None, (text.strip() for text, _ in self._blocks(parent))))

    def _text(self, parent: Any) -> str:
        said = []
        for is_struck, children in groupby(_shown(parent), _is_struck):
            text = "".join(map(self._piece, children))
            is_marked = is_struck and text.strip()
            said.append(
                f" crossed out: {text.strip()}, end of crossed out, " if is_marked else text
            )
        return "".join(said)

    def _piece(self, element: Any) -> str:
        name = _name(element)
        if name == "t" or name in _SIGNS:
            return _SIGNS.get(name) or element.text or ""
        if (note := self._notes.pop((name, element.get(qn("w:id"))), None)) is not None:
            return f" (footnote: {self._line(note)}) "
        if name == "txbxContent":
            return f" {self._line(element)} "
        text = self._text(element)
        is_raised = _setting(element, "rPr", "vertAlign") == "superscript"
        return text.translate(_RAISED) if is_raised else text


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _shown(parent: Any) -> Iterator[Any]:
    for child in parent:
        if _name(child) not in _NOT_SHOWN and not _setting(child, "rPr", "vanish"):
            yield child


def _is_struck(run: Any) -> bool:
    return bool(_setting(run, "rPr", "strike") or _setting(run, "rPr", "dstrike"))


def _setting(element: Any, group: str, name: str) -> str:
    """Empty if it is absent or switched off."""
    found = element.find(f"{qn(f'w:{group}')}/{qn(f'w:{name}')}") if len(element) else None
    value = "" if found is None else str(found.get(qn("w:val"), "on"))
    return "" if value in ("0", "false", "off") else value
