"""Knows the line that a phone or an app adds, such as "Sent from my iPhone"."""

import re
from dataclasses import replace

from elvis.mailbox.text.lines import Line

_DEVICE = (
    r"(?:i(?:phone|pad|pod|os)|android|blackberry|samsung|galaxy|huawei|pixel|xperia|nokia|htc"
    r"|(?:smart|cell ?)?phone|tablet|mobile?|device|outlook|windows|yahoo|gmail|aol|proton ?mail"
    r"|sparrow|superhuman|spark|airmail|mailbird|thunderbird|mail"
    r"|messaging|messagerie|telefon\w*|móvil|celular)"
)
_NAME = r"(?:[\w®™&'’!.-]{1,25},? )"
_SENT_FROM = re.compile(
    r"(?i)\W{0,4}(?:sent (?:from|via|with|using|on the)|get|envoyé (?:de|depuis|à partir de|par)"
    r"|télécharger|obtenir|enviado (?:desde|do|de)|obtener|inviato da\w*"
    r"|verzonden (?:vanaf|met|vanuit)"
    r"|verstuurd vanaf|skickat från|sendt fra|wysłane z|отправлено (?:с|из)|gesendet (?:von|mit)"
    r"|(?:diese nachricht wurde )?von(?= meinem)) "
    rf"(?P<what>{_NAME}{{0,6}}{_DEVICE}\b[®™]?(?:,? [\w®™&+'.-]+){{0,7}}?)"
    r"(?: gesendet)?[.,]?(?: ?[(<]? ?(?:https?:|www\.)\S*(?: \))?)?"
    r"(?:\W{0,3}(?:so )?(?:please |pls )?(?:excuse|pardon|forgive|apologies for) [\w /]{1,40}\.?)?"
)
_SENT_FROM_IN_ASIA = re.compile(rf"(?i)(?:[发發]自我的|나의) ?{_DEVICE}.{{0,6}}|{_DEVICE}から送信")
# Words that a device's name never holds, and a sentence about a device does.
_PROSE = re.compile(
    r"\b(?:is|was|are|it|i|so|but|because|since|as|to|not|you|your|me|this|that|before|after|ready"
    r"|by|back|fixed|today|yesterday|tomorrow|earlier|last|now(?! network))\b"
)


def split_run_in(line: Line) -> list[Line]:
    """Some phones put their words on the sender's last line."""
    own, words, device = line.text.rpartition("Sent from my ")
    if own and not own.endswith(" ") and names_a_device(words + device):
        return [replace(line, text=own), replace(line, text=words + device, opens=False)]
    return [line]


def names_a_device(text: str) -> bool:
    if _SENT_FROM_IN_ASIA.fullmatch(text):
        return True
    found = _SENT_FROM.fullmatch(text) if len(text) < 200 else None
    if not found or _PROSE.search(found["what"].lower()):
        return False
    return not text.lower().startswith("get") or found["what"].startswith(
        ("Outlook for", "BlueMail")
    )
