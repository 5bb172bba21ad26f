"""Finds the "From: ... Sent: ..." block that programs put above an earlier message."""

import re
from dataclasses import dataclass

from elvis.mailbox.text.lines import Line

_LABELS = {
    "from": "From|Von|De|Da|Van|Från|Fra|Od|Lähettäjä|Feladó|De la|Kimden|Gönderen|Šalje|От|От кого"
    "|Від|Від кого|Отправитель|Nadawca|Mittente|Από|发件人|寄件者|差出人|送信者|보낸 사람|보낸사람",
    "date": "Date|Datum|Fecha|Data|Dato|Dátum|Päivämäärä|Päiväys|Dată|Tarih|Дата"
    "|日期|时间|日時|日付|날짜",
    "sent": "Sent|Gesendet|Envoyé|Envoyé le|Enviado|Enviado el|Enviada|Enviada em|Inviato|Verzonden"
    "|Skickat|Sendt|Wysłano|Wysłane|Odesláno|Odoslané|Lähetetty|Elküldve|Trimis|Gönderildi"
    "|Gönderilen|Poslano|Отправлено|Надіслано|Відправлено|发送时间|寄件日期|送信日時|보낸 날짜",
    "subject": "Subject|Betreff|Objet|Sujet|Asunto|Oggetto|Assunto|Onderwerp|Ämne|Emne|Temat"
    "|Předmět|Predmet|Naslov|Aihe|Tárgy|Subiect|Subiectul|Konu|Тема|Θέμα|主题|主旨|件名|제목",
    "to": "To|An|À|A|Pour|Para|Aan|Till|Til|Do|Komu|Pre|Prima|Adresat|Vastaanottaja|Címzett|Către"
    "|Kime|Alıcı|Кому|Προς|收件人|收件者|宛先|받는 사람|받는사람",
    "copy": "Cc|Bcc|Kopie|Kopia|Kopi|Kopio|Copie|Copie à|Kópia|DW|Másolat|Bilgi"
    "|Копия|Копія|抄送|副本|참조",
    "other": "Reply-To|Reply To|Antwort an|Répondre à|Importance|Priority|Attachments|Organization"
    "|Message-ID|Newsgroups",
}
_KIND = {label.lower(): kind for kind, labels in _LABELS.items() for label in labels.split("|")}
_FIELD = re.compile(r"\*{0,2}([^:：*]{1,16}?) ?\*{0,2}[:：]\*{0,2} ?(.*)")
_RUN_TOGETHER = re.compile(
    rf"(?=(?:{'|'.join(k for k in '|'.join(_LABELS.values()).split('|') if len(k) > 1)}) ?: )"
)
_BANNER = re.compile(r"[-—_=]{2,60} ?([^\W\d_][^-—_=]{3,60}?) ?[-—_=]{2,60}")
_RULE = re.compile(r"[-—_=* ]{5,}")
_FORWARDED = re.compile(
    r"(?i)forward|weitergeleitet|transféré|réexpédié|reenviad|inoltrat|encaminhad|doorgestuurd"
    r"|vidarebefordra|videresend|przekazan|přeposlan|preposlan|välitet|edelleenlähet|továbbított"
    r"|redirecționat|[iİ]letilen|prosl\w*jeđen|пересы?ла|перенаправл|转发|轉寄|転送|전달"
)
_ORIGINAL = re.compile(
    r"(?i)origin|ursprüng|oorspronkelijk|ursprung|oprindelig|opprinnelig|oryginaln|původní|исходное"
    r"|alkuperäinen|原始|元の|원본|reply message"
)
_CLOCK = re.compile(r"\d[:.]\d\d\b")
_NOTES_TIME = re.compile(r"[\d/.-]{8,10} \d\d:\d\d(?: [AP]M)?")
_MAX_LINES = 40


@dataclass(frozen=True)
class HeaderBlock:
    end: int
    fields: dict[str, str]
    says_forwarded: bool


def split_run_together(line: Line) -> list[Line]:
    """Yahoo writes the banner and every field on one line."""
    banner = _BANNER.match(line.text)
    rest = line.text[banner.end() :].strip() if banner else ""
    if not banner or _field(rest)[0] is None:
        return [line]
    pieces = _RUN_TOGETHER.split(rest, maxsplit=len(_LABELS))
    return [Line(text.strip(), line.depth) for text in [banner[0], *pieces] if text]


def header_block(lines: list[Line], start: int) -> HeaderBlock | None:
    """The block that begins at `start`, with any banner or rule above its fields."""
    text = lines[start].text
    is_banner = bool(_BANNER.fullmatch(text))
    is_lead_in = text.endswith((":", "：")) and len(text.split()) <= 5
    says_forwarded = (is_banner or is_lead_in) and bool(_FORWARDED.search(text))
    has_heading = is_banner or says_forwarded or bool(_RULE.fullmatch(text))
    if not has_heading and _field(text)[0] is None:
        return _foreign_block(lines, start) or _notes_block(lines, start)
    end, fields = _fields(lines, start + has_heading)
    is_named = (is_banner and (says_forwarded or _ORIGINAL.search(text))) or (
        says_forwarded and (fields or text.startswith("Begin"))
    )
    # An itinerary has "From", "To" and "Date" too, but neither a subject nor an address.
    is_mail = "@" in fields.get("from", "") + fields.get("to", "") or "subject" in fields
    is_timed = bool(re.search(r"\d:\d\d", fields.get("sent", "")))
    if is_named or ("from" in fields and (is_timed or (is_mail and len(fields) >= 3))):
        return HeaderBlock(end, fields, says_forwarded)
    return _foreign_block(lines, start + has_heading)


def _foreign_block(lines: list[Line], start: int) -> HeaderBlock | None:
    """In any language, Outlook writes the sender's address, the time, the readers, the subject."""
    values = []
    for line in lines[start : start + 6]:
        if not (found := _FIELD.fullmatch(line.text)):
            break
        values.append(found[2])
    if len(values) > 3 and re.search(r"@\S+[>\]]$", values[0]) and _CLOCK.search(values[1]):
        return HeaderBlock(start + len(values), {"from": values[0], "subject": values[-1]}, False)
    return None


def _notes_block(lines: list[Line], start: int) -> HeaderBlock | None:
    """Lotus Notes writes a name, a time, and then each label on a line of its own."""
    if not any(_NOTES_TIME.fullmatch(line.text) for line in lines[start + 1 : start + 2]):
        return None
    texts = [line.text for line in lines[start : start + _MAX_LINES]]
    if "To" in texts[:8] and "Subject" in texts:
        return HeaderBlock(start + texts.index("Subject") + 1, {"from": texts[0]}, False)
    return None


def _field(text: str) -> tuple[str | None, str]:
    found = _FIELD.fullmatch(text)
    return (_KIND.get(found[1].lower()), found[2].strip("* ")) if found else (None, "")


def _fields(lines: list[Line], start: int) -> tuple[int, dict[str, str]]:
    fields: dict[str, str] = {}
    end, last = start, ""
    for number, line in enumerate(lines[start : start + _MAX_LINES], start):
        kind, value = _field(line.text)
        between = [passed.text for passed in lines[end:number]]
        if kind and (kind not in fields or kind == "other") and (all(between) or not any(between)):
            if last:
                fields[last] = " ".join([fields[last], *between]).strip()
            fields[kind], last, end = value, kind, number + 1
        elif last in {"to", "copy"} and not between and re.search(r"@\S*[>\];,]$", line.text):
            end = number + 1
        elif kind or (line.text and not last) or len(between) > 3:
            break
    return end, fields
