import io
import zipfile
from random import Random

import pytest

from elvis.mail import attachments
from elvis.mail.attachments import Obstacle, attachments_of, read_attachment
from elvis.mail.text.mime import OverLimitError
from tests.rigs.letters import mail, pdf, word


def read(name, data):
    (part,) = attachments_of(mail("Ann", "File", "See it.", files=[(name, data)]))
    return read_attachment(part)


@pytest.mark.parametrize(
    ("name", "data", "obstacle"),
    [
        ("a.pdf", pdf("Secret", password="word"), Obstacle.LOCKED),
        ("a.pdf", b"%PDF-1.4 and no more", Obstacle.DAMAGED),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), Obstacle.LOCKED),
        ("a.doc", b"\xd0\xcf\x11\xe0", Obstacle.OLD_WORD),
        ("a.exe", b"MZ", Obstacle.OTHER_KIND),
        ("a.txt", b" \n", Obstacle.EMPTY),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_obstacle_has_its_reason(name, data, obstacle):
    assert read(name, data).obstacle is obstacle


def test_a_pdf_that_only_forbids_printing_is_read():
    assert read("a.pdf", pdf("Open to all.", password="")).text == "Open to all."


def test_headings_are_kept():
    assert read("a.docx", word("Terms", "Pay in May.")).headings == {"Terms"}


def test_a_long_file_is_whole_up_to_the_limit_and_then_says_that_it_is_cut():
    document = read("a.txt", "Größe.\n\n".encode() * 30_000)
    assert document.is_cut
    assert document.text.count("Größe") == attachments.MAX_CHARACTERS // 8


def test_a_file_of_very_many_short_lines_is_cut_too():
    document = read("a.log", b"Start.\n" + b"\n" * 60_000 + b"End.")
    assert (document.text, document.is_cut) == ("Start.", True)


def test_a_file_that_unpacks_past_the_memory_limit_is_refused():
    file = io.BytesIO(word("Terms", "Pay in May."))
    with zipfile.ZipFile(file) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, data in parts.items():
            with packed.open(name, "w") as part:
                part.write(data)
                for _ in range(300 * (name == "word/document.xml")):
                    part.write(b" " * 1_000_000)
    assert read("a.docx", file.getvalue()).obstacle in (Obstacle.TOO_LARGE, Obstacle.DAMAGED)


def test_a_reader_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(attachments, "MAX_SECONDS", 0.001)
    assert read("a.pdf", pdf("Slow.")).obstacle is Obstacle.TOO_LARGE


def with_body(xml, notes=""):
    """A Word file with this XML for its body, in which "w:" may be left out."""
    import docx
    from docx.opc.packuri import PackURI
    from docx.opc.part import Part
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsmap

    document, file = docx.Document(), io.BytesIO()
    root = f'<body xmlns="{nsmap["w"]}" xmlns:w="{nsmap["w"]}">{{}}</body>'
    document.element.body[:] = parse_xml(root.format(xml))
    part = Part(PackURI("/word/footnotes.xml"), "text/xml", root.format(notes).encode())
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(file)
    return file.getvalue()


def test_a_word_file_is_read_as_it_is_shown():
    def run(text, style=""):
        return f'<r><rPr>{style}</rPr><t xml:space="preserve">{text}</t></r>'

    def cell(inner):
        return f"<tc>{inner if inner.startswith('<') else f'<p>{run(inner)}</p>'}</tc>"

    raised, unstruck = '<vertAlign w:val="superscript"/>', '<strike w:val="0"/>'
    body = (
        f"<p>{run('We will ')}<ins>{run('not ')}</ins><del>{run('gladly ')}</del>{run('pay')}</p>"
        f"<sdt><sdtContent><p>{run('Due ')}<fldSimple>{run('May 3')}</fldSimple></p>"
        "</sdtContent></sdt>"
        f"<p>{run('$4', '<strike/>')}{run('0', '<strike/>')}{run('$25', unstruck)}</p>"
        f"<p>{run('10')}{run('6', raised)}{run('x', '<vanish/>')}"
        '<r><footnoteReference w:id="2"/></r></p>'
        f"<tbl><tr>{cell('Rent')}{cell(f'<tbl><tr>{cell(str(900))}</tr></tbl>')}</tr></tbl>"
        f"<p><r><pict><txbxContent><p>{run('Boxed')}</p></txbxContent></pict></r></p>"
    )
    notes = f'<footnote w:id="2"><p>{run("Before tax")}</p></footnote>'
    assert read("a.docx", with_body(body, notes)).text.splitlines() == [
        "We will not pay",
        "Due May 3",
        "crossed out: $40, end of crossed out, $25",
        "10⁶ (footnote: Before tax)",
        "Rent, 900",
        "Boxed",
    ]


def test_a_scanned_page_is_not_passed_over_in_silence_and_a_form_is_read():
    from PIL import Image
    from pypdf import PdfWriter
    from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

    writer, scan, file = PdfWriter(io.BytesIO(pdf("Terms."))), io.BytesIO(), io.BytesIO()
    Image.new("L", (8, 8)).save(scan, "PDF")
    writer.append(scan)
    writer.add_blank_page()
    field = {"/FT": NameObject("/Tx"), "/T": TextStringObject("Rent"), "/V": TextStringObject("90")}
    named = DictionaryObject({NameObject(key): value for key, value in field.items()})
    fields = ArrayObject([writer._add_object(named)])
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): fields})
    writer.write(file)
    assert read("a.pdf", file.getvalue()).text.splitlines() == [
        "Terms.",
        "Here one page is a picture, which I cannot read.",
        "Filled in for Rent: 90",
    ]


def test_what_was_read_before_a_fault_is_kept():
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    writer, file = PdfWriter(io.BytesIO(pdf("First page."))), io.BytesIO()
    writer.append(io.BytesIO(pdf("Second page.")))
    writer.pages[1]["/Contents"][NameObject("/Filter")] = NameObject("/Unknown")
    writer.write(file)
    document = read("a.pdf", file.getvalue())
    assert (document.text, document.is_cut) == ("First page.", True)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_large_files_come_back_whole(newline):
    files = [(f"{size}.bin", Random(size).randbytes(size)) for size in (80_000, 10, 90_001)]
    parts = attachments_of(mail("Ann", "Files", "See.", files=files).replace(b"\n", newline))
    assert [(part.get_filename(), part.get_payload(decode=True)) for part in parts] == files


def test_a_file_of_millions_of_lines_is_refused():
    head = b"From: a@x.example\nContent-Type: application/pdf; name=a.pdf\n\n"
    with pytest.raises(OverLimitError):
        attachments_of(head + b"AA\n" * 2_000_001)
