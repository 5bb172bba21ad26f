"""A message's place in its conversation, and whether the history below it holds news."""

import re
from dataclasses import dataclass
from email.message import Message

from elvis.mailbox.text import headers
from elvis.mailbox.text.lines import Line

# Lists and gateways put their tags before the mark, as in "[team] EXTERNAL: Re:".
_TAGS = r"(?:\[[^\]]{1,40}\]:? ?|\W{0,3}(?:ext(?:ernal)?(?: e?mail)?|spam|secure)\W{1,4}){0,3}"
_REPLY = re.compile(
    rf"(?i){_TAGS}(?:re|aw|sv|antw|r|res|odp|ynt|vá|atb|απ"
    r"|ответ|отв|回复|回覆|答复|返信|답장|회신)(?:\[\d+\])? ?[:：] ?"
)
_FORWARD = re.compile(
    rf"(?i){_TAGS}\[?(?:fwd?|wg|tr|rv|enc|i|vb|vs|vl|pd|doorst|[iİ]lt|πρθ"
    r"|пересл|转发|轉寄|転送|전달) ?[:：] ?"
    r"|.*\(fwd\)$"
)
_ANSWERS_BELOW = re.compile(
    r"(?i)\b(?:answer(?:s|ed)?|comment(?:s|ed)?|responses?|repl(?:y|ies|ied)|notes|responded"
    r"|edits|feedback|thoughts)\b[^.!?]{0,50}"
    r"\b(?:below|underneath|next to|within your|in your e?-?mail)\b"
    r"|\b(?:my|our) (?:answers|comments|responses|replies|notes)\b(?! (?:are )?attached)"
    r"|\b(?:under|against|after|beside|next to|alongside|to) (?:each|your) "
    r"(?:one|point|item|question)"
    r"|\b(?:added|put|written|typed|marked|filled|updates?d?)\b[^.!?]{0,40}\b(?:below|in your)\b"
    r"|\b(?:annotated|highlighted|interleaved|embedded|point by point)\b"
    r"|\bbelow\b[^.!?]{0,20}\b(?:answers|comments|responses|replies)\b"
    r"|\bsee (?:\w+ )?below\b|\bin[- ]?line\b(?! with)"
    r"|\bin (?:red|blue|green|purple|orange|yellow|bold|italics|caps|capitals)\b"
    r"|\b(?:siehe|antworten|kommentare|anmerkungen)\b[^.!?]{0,40}\b(?:unten|im text|in rot|in blau)"
    r"|\b(?:voir|réponses|commentaires)\b[^.!?]{0,40}\b(?:ci-dessous|en rouge|en bleu|dans le)"
    r"|\b(?:respuestas|comentarios|respondo|contesto)\b[^.!?]{0,40}\b(?:abajo|en rojo|entre líneas)"
)
_PASSES_ON = re.compile(
    r"(?i)\b(?:fyi|forward(?:ed|ing)|below|following|passing|have a look|take a look|thoughts)\b"
    r"|:\s*$"
)
_SET_APART = re.compile(r"(?:^|\? ?)[-=]+> ?\w|[a-z]\? \W{0,2}(?:YES|NO|[A-Z]{2,} [A-Z]{2,})\b")
_GREETING = re.compile(r"(?:Hi|Hello|Dear|Hey)(?: [A-Z][\w.]*){0,3},")


@dataclass(frozen=True)
class Thread:
    sender: str
    subject_says_reply: bool
    is_reply: bool
    is_forward: bool
    is_bulk: bool

    @classmethod
    def of(cls, message: Message) -> "Thread":
        subject = headers.header(message, "subject")
        says_reply, is_forward = bool(_REPLY.match(subject)), bool(_FORWARD.match(subject))
        is_reply = says_reply or "in-reply-to" in message
        sender = headers.sender(message)[0]
        return cls(sender, says_reply, is_reply, is_forward, headers.is_bulk(message))

    def passes_on(self, own: str) -> bool:
        """Whether this is a forward whose subject does not say so."""
        return not self.subject_says_reply and bool(_PASSES_ON.search(own))

    def is_answered_within(self, own: str, earlier: list[Line]) -> bool:
        """The sender says so above, says nothing there, or marks answers in some way."""
        if announces_answers(own) or _GREETING.fullmatch(own):
            return True
        names = re.findall(r"[^\W\d]+", self.sender)[:4] or ["me"]
        initials = "".join(name[0] for name in names) if len(names) > 1 else names[0]
        tag = f"{names[0]}|{' '.join(names)}|{initials}"
        named = re.compile(
            rf"(?i)[\[(<](?:{tag})[\])>]|(?:^|\? )\W{{0,3}}(?:(?:{tag}) ?[:>]|{initials} [-–]) ?\S"
        )
        return any(
            line.answers or line.depth or named.search(line.text) or _SET_APART.search(line.text)
            for line in earlier
        )


def announces_answers(text: str) -> bool:
    return bool(_ANSWERS_BELOW.search(text))
