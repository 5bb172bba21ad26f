"""Finds the mail that a person asked to be told of, in a call and between calls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from time import time

from elvis.apps.mail.lexicon import about
from elvis.apps.mail.people import Correspondents, origin_of
from elvis.apps.mail.profile import Profile, ProfileFile, Watch, mark_of
from elvis.dialogue.manner import Manner
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope, MailError, Status, Store, Trouble, is_whole
from elvis.mail.stores import is_sample, memory_of, open_store

MAX_WATCHES = 50
_MAX_KNOWN = 500
_MAX_BODIES = 30
"""Of so many of the newest arrivals, the text is searched for a topic as well as the subject."""
_MAX_BODY_CHARACTERS = 5_000
_CLOCK_ERROR = 300
"""Seconds by which a server's clock may be behind."""


@dataclass(frozen=True)
class Hit:
    """A message that a watch is for."""

    watch: Watch
    message: Envelope
    who: str = ""
    """Which of the watch's senders wrote it."""
    doubtful: bool = False
    """It bears that name, but comes from another address or failed the sender check."""


def knowing(watch: Watch, messages: Iterable[Envelope]) -> Watch:
    """The watch after these messages. The horizon takes the place of the oldest that it knew."""
    known = watch.known | {mark_of(m): m.date.timestamp() if m.date else 0.0 for m in messages}
    newest = sorted(known.items(), key=lambda item: -item[1])
    horizon = max([watch.horizon, *(at for _, at in newest[_MAX_KNOWN:][:1])])
    return replace(watch, known=dict(newest[:_MAX_KNOWN]), horizon=horizon)


def starting(watch: Watch, inbox: Sequence[Envelope]) -> Watch:
    """Nothing that is there already counts, nor what a server has yet to list."""
    if not is_whole(inbox):
        watch = replace(watch, horizon=time() - _CLOCK_ERROR)
    return knowing(watch, inbox)


class Watcher:
    """Holds a person's watches against their inbox. It works again only when either changes."""

    def __init__(self, store: Store, file: ProfileFile) -> None:
        self.last_added = ""
        """The id of the watch that this call added last, even in a turn that was taken back."""
        self._store, self._file = store, file
        self._judged: tuple[object, object] = (None, None)
        self._hits: tuple[Hit, ...] = ()
        self._mentions: dict[tuple[str, str], bool] = {}

    def hits(self, inbox: Sequence[Envelope]) -> tuple[Hit, ...]:
        """Unread mail that has not been told of, newest first for each watch."""
        if not (watches := self._file.read().watches):
            return ()
        if self._judged[0] is not inbox or self._judged[1] is not watches:
            unread = [m for m in inbox if m.status is not Status.READ]
            asked, self._mentions = self._mentions, {}
            self._hits = tuple(hit for w in watches for hit in self._find(w, unread, inbox, asked))
            self._judged = inbox, watches
        return self._hits

    def told(self, hits: Sequence[Hit]) -> None:
        def edit(profile: Profile) -> Profile:
            watches = (
                knowing(watch, (hit.message for hit in hits if hit.watch.id == watch.id))
                for watch in profile.watches
            )
            return replace(profile, watches=tuple(watches))

        if hits:
            self._file.change(edit)

    def sender_told(self, message: Envelope, inbox: Sequence[Envelope]) -> None:
        """ELVIS has said who this came from, which is all that most alerts would say."""
        with suppress(MailError):
            own = (hit for hit in self.hits(inbox) if hit.message.id == message.id)
            self.told([hit for hit in own if not (hit.watch.about or hit.doubtful)])

    def _find(
        self,
        watch: Watch,
        unread: Sequence[Envelope],
        inbox: Sequence[Envelope],
        asked: dict[tuple[str, str], bool],
    ) -> list[Hit]:
        come = [m for m in unread if mark_of(m) not in watch.known and _is_recent(m, watch)]
        if watch.strangers and come:
            times = Counter(m.address.lower() for m in inbox)
            times.subtract(m.address.lower() for m in come)
            familiar = {*+times, *self._store.outbox.written_to()}
            come = [m for m in come if m.address.lower() not in familiar]
        hits = [hit for message in come if (hit := _by_sender(watch, message))]
        return [
            hit
            for place, hit in enumerate(hits)
            if not watch.about
            or about(watch.about, [hit.message])
            or (place < _MAX_BODIES and self._is_mentioned(watch.about, hit.message, asked))
        ]

    def _is_mentioned(
        self, topic: str, message: Envelope, asked: dict[tuple[str, str], bool]
    ) -> bool:
        key = topic, mark_of(message)
        if key not in asked:
            try:
                text = self._store.body(message).text[:_MAX_BODY_CHARACTERS]
            except MailError as error:
                if error.trouble is Trouble.UNREACHABLE:
                    raise
                text = ""
            asked[key] = bool(about(topic, [replace(message, subject=f"{message.subject} {text}")]))
        self._mentions[key] = asked[key]
        return asked[key]


def _is_recent(message: Envelope, watch: Watch) -> bool:
    return message.date.timestamp() > watch.horizon if message.date else True


def _by_sender(watch: Watch, message: Envelope) -> Hit | None:
    if not watch.senders:
        return Hit(watch, message)
    origin = origin_of(message)
    author, namesake = Correspondents([origin], [origin], ()), None
    for name, address in watch.senders:
        is_named = bool(author.called(name))
        # A list or a service sends many people's mail from one address.
        is_own = message.kind is SenderKind.PERSON or is_named or message.sender == name
        fits = is_own and address == message.address.lower() if address else is_named
        if fits and not message.failed_check:
            return Hit(watch, message, name)
        if fits or is_named:
            namesake = namesake or Hit(watch, message, name, doubtful=True)
    return namesake


class MailLookout:
    """Watches a mailbox between calls. It is open only while something is watched for."""

    def __init__(self, mailbox: str) -> None:
        self._mailbox = mailbox
        self._file = ProfileFile(None if is_sample(mailbox) else memory_of(mailbox))
        self._open: tuple[Store, Watcher] | None = None
        self._inbox: Sequence[Envelope] | None = None

    @property
    def manner(self) -> Manner:
        return self._file.read().manner

    def has_news(self) -> bool:
        if not self._file.read().watches:
            self.close()
            return False
        if not self._open:
            opened = open_store(self._mailbox, remember=False)
            self._open = opened, Watcher(opened, self._file)
        store, watcher = self._open
        outages = store.outages()
        if self._inbox is None or outages or store.has_changed(store.home):
            self._inbox = store.envelopes(store.home)
        if not (hits := watcher.hits(self._inbox)) and (outages := outages and store.outages()):
            raise MailError(outages[0].trouble, outages[0].message)
        return bool(hits)

    def close(self) -> None:
        if self._open:
            store, self._open, self._inbox = self._open[0], None, None
            with suppress(MailError):
                store.close()
