"""One call's searches, on an index that is brought up to date first."""

import logging
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from elvis.bert import Published
from elvis.encoder import Encoder, shared_encoder
from elvis.errors import ElvisError
from elvis.mail.attachments import Document, attachments_of, read_attachment
from elvis.mail.search import models
from elvis.mail.search.answers import Answer, Answerer
from elvis.mail.search.index import Location, SearchIndex
from elvis.mail.search.indexer import Indexer, own_addresses
from elvis.mail.search.passages import MAX_PASSAGES, Entry, IndexedPassage, packed
from elvis.mail.search.query import Query, words_of
from elvis.mail.search.ranking import RERANKED, Hit, Ranker, best_of_each
from elvis.mail.search.storage import FEW, Background, delete, index_path
from elvis.mail.senders import SenderKind
from elvis.mail.store import Envelope, MailError, Place, Store, Trouble, is_whole
from elvis.mail.text.mime import OverLimitError
from elvis.mail.threads import thread_of
from elvis.mail.triage import Assessment, assess

MAX_HITS = 5

_FINISHING_SECONDS = 30
_SERVER_SECONDS = 5
_HURRIED_SECONDS = 0.3
_FOUND_SECONDS = 2
"""For fetching what the server has found, however long its search took."""
_RESPITE = 30
"""One turn may search several times, and should run out of time only once."""
_SURVEY_SECONDS = 2
_SURVEY_INTERVAL = 60
_LARGE_FOLDER = 2_000
_SERVER_WORDS = 3
_NEWER_NOTICES = 2
_SENT_CONSULTED = 2_000
_OPENED, _OPENING_SECONDS = 3, 3
"""How many attachments a question opens unasked, and for how long it starts on another."""
_DOCUMENT = re.compile(r"(?i)\.(?:pdf|docx|txt)$")
_SOMEBODY = re.compile(r"(?i)\bs?he\b")
_IN_MIND = 5
_JUST_SENT = 20

T = TypeVar("T")
log = logging.getLogger(__name__)


class Finder:
    """Searches, questions, threads and triage for one store. Any method may raise MailError."""

    def __init__(self, store: Store, background: Background | None = None) -> None:
        self._background = background
        self._store, self._path = store, index_path(store.memory)
        self._index = _opened(self._path)
        self._listings: dict[str, Sequence[Envelope]] = {}
        self._missing: dict[str, list[Envelope]] = {}
        self._unlisted: set[str] = set()
        self._searched: set[str] = set()
        self._surveyed_at = self._gave_up_at = -float("inf")
        self._asked: set[tuple[str, tuple[str, ...]]] = set()
        self._open_folder = ""
        self._documents: dict[str, list[Document]] = {}
        self._runs: dict[Published, models.Model] = {}

    def close(self) -> None:
        self._index.close()

    def usual_folders(self) -> tuple[str, ...]:
        """All but spam, trash and drafts."""
        places = self._store.places()
        unwanted = {places.get(place) for place in (Place.JUNK, Place.TRASH, Place.DRAFTS)}
        return tuple(folder for folder in self._store.folders() if folder not in unwanted)

    def is_whole(self, folders: Iterable[str]) -> bool:
        """Whether the last search saw every message of these folders."""
        store = self._store
        return not (
            store.outages() or any(self._lacks_some(f) or store.is_partial(f) for f in folders)
        )

    def has_just_seen(self, folder: str) -> bool:
        """Whether all of the folder is indexed, and its newest mail was looked for in this call."""
        return (folder in self._listings or folder in self._searched) and self.is_whole([folder])

    def _lacks_some(self, folder: str) -> bool:
        is_listed = folder not in self._unlisted and is_whole(self._listings.get(folder, ()))
        return bool(self._missing.get(folder)) or not is_listed

    def catch_up(self, folder: str, listing: Sequence[Envelope], wanted: Sequence[str]) -> None:
        """Indexes the words of what has changed. `listing` is that of the open folder."""
        with self._troubles():
            indexer, now = Indexer(self._store, self._index), time.monotonic()
            has_changed = listing is not self._listings.get(folder)
            self._open_folder = folder
            if has_changed or self._missing.get(folder):
                self._listings[folder] = listing
                self._missing[folder] = indexer.missing(folder, listing)
            if has_changed or now > self._surveyed_at + _SURVEY_INTERVAL:
                self._survey(indexer, [each for each in indexer.folders() if each != folder])
            missing = [envelope for each in wanted for envelope in self._missing.get(each, ())]
            missing.sort(key=lambda envelope: -Entry(envelope).time)
            deadline = time.monotonic() + self._patience(len(missing), wanted)
            done = {each.id for each in missing[: max(indexer.add(missing, deadline), default=0)]}
            for each in wanted:
                self._missing[each] = [m for m in self._missing.get(each, ()) if m.id not in done]
            if len(done) < len(missing):
                self._gave_up_at = time.monotonic()
            self._scrub()
            if self._background and (self._unlisted or any(map(self._lacks_some, wanted))):
                self._background.start()

    def look_at_sent(self, folder: str, recipient: str) -> None:
        """Indexes what was last sent. A folder too long to list is searched on the server."""
        if folder == self._open_folder:
            return
        with self._troubles():
            indexer = Indexer(self._store, self._index)
            self._list(indexer, folder, self._index.counts().get(folder, 0) <= _LARGE_FOLDER)
            self._searched.discard(folder)
            missing = self._missing.get(folder)
            if missing is None:
                names = (words_of(recipient), words_of(self._store.account.address))
                words = next((each for each in names if each and "".join(each).isascii()), None)
                try:
                    found = self._store.search(folder, words) if words else None
                except MailError:
                    found = None
                if found is None:
                    return
                missing = [each for each in found if self._index.number_of(each.id) is None]
            missing = sorted(missing, key=lambda envelope: -Entry(envelope).time)
            deadline = time.monotonic() + _SERVER_SECONDS
            done = max(indexer.add(missing[:_JUST_SENT], deadline), default=0)
            if folder in self._listings:
                self._missing[folder] = missing[done:]
            elif done == len(missing):
                self._searched.add(folder)

    def include(self, messages: Sequence[Envelope]) -> None:
        """Indexes these few ahead of their turn."""
        with self._troubles():
            list(Indexer(self._store, self._index).add(messages))

    def _patience(self, missing: int, folders: Iterable[str]) -> float:
        """Seconds that indexing may take. The caller waits only if that could finish it."""
        is_listed = all(is_whole(self._listings.get(folder, ())) for folder in folders)
        if missing > FEW or not is_listed or time.monotonic() < self._gave_up_at + _RESPITE:
            return _HURRIED_SECONDS
        return _SERVER_SECONDS if self._store.account.imap else _FINISHING_SECONDS

    def prune(self, folder: str, listing: Sequence[Envelope]) -> None:
        """Drops what has left the folder, and indexes nothing."""
        with self._troubles():
            Indexer(self._store, self._index).missing(folder, listing)
            self._scrub()

    def _scrub(self) -> None:
        """That of a large index takes seconds, and is left to the background."""
        if sum(self._index.counts().values()) <= _LARGE_FOLDER:
            self._index.scrub()

    def has_words(self, query: Query, share: float) -> bool:
        """Whether one message has that share of the query's words. It needs no model."""
        with self._troubles():
            found = self._index.by_words(query.words, MAX_HITS, query.folders)
            counts = (sum(self._index.has_word(at.number, w) for w in query.words) for at in found)
            return max(counts, default=0) >= max(share * len(query.topic_words), 1)

    def search(self, query: Query) -> list[Hit]:
        """The best messages first. With no words but a sender or a time, the newest first."""
        with self._troubles():
            if not query.topic_words:
                return self._present(self._listed(query), lambda hit: hit)
            return self._present(best_of_each(self._hits(query))[:MAX_HITS], lambda hit: hit)

    def ask(self, query: Query, about: Envelope | None = None) -> list[Answer]:
        """The best answers first. Those in the message that it is `about` go before all others."""
        with self._troubles():
            _, reader = self._models(models.RANKER, models.READER)
            answerer = Answerer(self._index, reader, query)
            if about and (number := self._number(about)):
                own = replace(query, folders=(about.folder,))
                found = answerer.answers(self._ranker().hits(own, None, within=[number]))
                if found and found[0].is_sure:
                    return self._present(found, lambda answer: answer.hit)
            hits = self._hits(query)
            found = answerer.answers([*hits, *self._newer_notices(hits, query)])
            if not (found and found[0].is_sure):
                related = (h.entry for h in hits[:_OPENED] if h.fits and h.coverage)
                least = found[0].worth if found else -float("inf")
                filed = self._in_files(related, query)
                for best in (each for each in filed if each.is_sure or each.worth > least):
                    found = [best, *(each for each in found if each.hit.entry != best.hit.entry)]
            return self._present(found, lambda answer: answer.hit)

    def ask_files(self, query: Query) -> list[Answer]:
        """An answer from the newest attachments, whose messages may not hint at it."""
        with self._troubles():
            newest = self._entries(self._fitting(query, with_files=True)[: 4 * _OPENED])
            return self._in_files(newest.values(), query)

    def ask_of_somebody(self, query: Query, messages: Sequence[Envelope]) -> list[Answer]:
        """For "when does she need it", each writer's name is tried on their own message."""
        with self._troubles():
            (reader,), found = self._models(models.READER), []
            others = (m for m in messages if _SOMEBODY.search(query.said))
            for message in list({m.id: m for m in others}.values())[:_IN_MIND]:
                said = _SOMEBODY.sub(message.sender.replace("\\", ""), query.said, count=1)
                named = replace(query, said=said, folders=(message.folder,))
                if number := self._number(message):
                    hits = self._ranker().hits(named, None, within=[number])
                    own = [hit for hit in hits if not (hit.passage.unspoken or hit.entry.mine)]
                    found += Answerer(self._index, reader, named).answers(own)[:1]
            quoted = (answer for answer in found if answer.quote)
            return sorted(quoted, key=lambda answer: (not answer.is_sure, -answer.worth))

    def written_since(self, message: Envelope) -> tuple[Hit, bool] | None:
        """The user's reply to it and True, or else their latest mail to its sender and False."""
        with self._troubles():
            if not (number := self._number(message)):
                raise MailError(Trouble.GONE, "That message is no longer there.")
            later = self._entries(
                self._index.select(self.usual_folders(), mine=True, since=message.date)[
                    :_SENT_CONSULTED
                ]
            )
            thread, address = thread_of(self._index, number), message.address.lower()
            replies = [
                n
                for n, entry in later.items()
                if n in thread and (address in entry.people or _is_reply(entry))
            ]
            for each in replies or [n for n, entry in later.items() if address in entry.to]:
                passage = self._index.passages(each, count=1)[0]
                return Hit(Location(each, 0), later[each], passage), bool(replies)
            return None

    def _in_files(self, entries: Iterable[Entry], query: Query) -> list[Answer]:
        """The answer in their attachments, if one plainly fits. Each is opened once in a call."""
        having = {e.envelope.id: e for e in entries if any(map(_DOCUMENT.search, e.attachments))}
        deadline, documents = time.monotonic() + _OPENING_SECONDS, []
        for entry in list(having.values())[:_OPENED]:
            message = entry.envelope
            if message.id not in self._documents and time.monotonic() < deadline:
                with suppress(MailError, OverLimitError):
                    parts = attachments_of(self._store.raw(message))[:_OPENED]
                    in_time = (
                        p for n, p in enumerate(parts) if not n or time.monotonic() < deadline
                    )
                    self._documents[message.id] = list(map(read_attachment, in_time))
            documents += [(entry, each) for each in self._documents.get(message.id, ())]
        owners = {entry.envelope.id: entry for entry, _ in documents}
        found = self.look_in([(e.envelope, d) for e, d in documents], query) if documents else []
        sure = [answer for answer in found[:1] if answer.is_sure or answer.hit.is_sure]
        return [replace(a, hit=replace(a.hit, entry=owners[a.hit.entry.envelope.id])) for a in sure]

    def look_in(self, documents: Iterable[tuple[Envelope, Document]], query: Query) -> list[Answer]:
        """Searches attachments, whose text is indexed only in memory and for this one query."""
        index, owners = SearchIndex(None), list(documents)
        for at, (envelope, document) in enumerate(owners):
            passages = list(packed(document.text.splitlines()))
            for start in range(0, len(passages), MAX_PASSAGES):
                subject = f"{envelope.subject}, {document.name}"
                stand_in = replace(envelope, id=f"{at} {start}", subject=subject, message_id="")
                index.add([(Entry(stand_in), passages[start : start + MAX_PASSAGES])])
        (judge,) = self._models(models.RANKER)
        (reader,) = self._models(models.READER) if query.is_question else (None,)
        query = replace(query, folders=tuple({envelope.folder for envelope, _ in owners}))
        hits = Ranker(index, _embedded(self._store, index), judge).hits(query, None)
        found = []
        for answer in Answerer(index, reader, query).answers(hits):
            envelope, document = owners[int(answer.hit.entry.envelope.id.split()[0])]
            passage = answer.hit.passage._replace(attachment=document.name)
            hit = replace(answer.hit, entry=Entry(envelope), passage=passage)
            is_sure = answer.is_sure if query.is_question else hit.is_sure
            found.append(Answer(hit, answer.quote, is_sure=is_sure))
        index.close()
        return found

    def with_attachments(self, query: Query, limit: int) -> list[Envelope]:
        """Those of the query's sender and time that have its words, and then the newest."""
        with self._troubles():
            having = self._fitting(query, with_files=True)
            likely = self._index.by_words(query.words, limit, query.folders, having)
            numbers = list(dict.fromkeys([*(each.number for each in likely), *having]))[:limit]
            return [entry.envelope for entry in self._entries(numbers).values()]

    def thread(self, message: Envelope) -> list[tuple[Entry, str]]:
        """Oldest first, each with its own words. Spam, trash and drafts are left out."""
        with self._troubles():
            if not (number := self._number(message)):
                raise MailError(Trouble.GONE, "That message is no longer there.")
            folders, found = {*self.usual_folders(), message.folder}, {}
            for each, entry in self._entries(thread_of(self._index, number)).items():
                # Of copies in several folders, the one beside the message is kept.
                mark, folder = entry.envelope.fingerprint, entry.envelope.folder
                if folder in folders and (mark not in found or folder == message.folder):
                    spoken = (p.text for p in self._index.passages(each) if not p.unspoken)
                    found[mark] = entry, "\n".join(spoken)
            return list(found.values())

    def triage(self, messages: Sequence[Envelope]) -> list[Assessment]:
        """What matters most comes first. Bulk mail is judged by its headers alone."""
        with self._troubles():
            index, store = self._index, self._store
            read = [m for m in messages if m.kind in (SenderKind.PERSON, SenderKind.NOTIFICATION)]
            list(Indexer(store, index).add(read, time.monotonic() + _SERVER_SECONDS))
            numbers = {m.id: number for m in read if (number := index.number_of(m.id))}
            wanted = {m.id for m in read}
            entries = {id: entry for id, n in numbers.items() if (entry := index.entry(n))}
            own = index.select(store.folders(), mine=True)[:_SENT_CONSULTED]
            sent = list(filter(None, map(index.entry, own)))
            written_to = {to for entry in sent for to in entry.to} | store.outbox.written_to()
            answered = {each for entry in sent for each in entry.references}
            me = {*own_addresses(store), *(entry.address for entry in sent)}
            usual = Counter(to for entry in entries.values() for to in (*entry.to, *entry.cc))
            me |= {address for address, _ in usual.most_common(1)}
            found = [
                assess(
                    replace(entries[m.id], envelope=m),
                    index.passages(numbers[m.id]),
                    *(me, written_to, m.message_id in answered),
                )
                if m.id in entries
                else Assessment(m, unexamined=m.id in wanted)
                for m in messages
            ]
            return sorted(found, key=lambda assessment: assessment.order)

    def _survey(self, indexer: Indexer, folders: Sequence[str]) -> None:
        """Large folders are left to the background, as are those for which there is no time."""
        counts, deadline = self._index.counts(), time.monotonic() + _SURVEY_SECONDS
        for folder in folders:
            is_small = counts.get(folder, 0) <= _LARGE_FOLDER
            self._list(indexer, folder, is_small and time.monotonic() < deadline)
        self._surveyed_at = time.monotonic()

    def _list(self, indexer: Indexer, folder: str, has_time: bool) -> None:
        listing = None
        with suppress(MailError):
            listing = self._store.glance(folder) if has_time else None
        self._unlisted.discard(folder)
        if listing is None:
            self._listings.pop(folder, None)
            self._missing.pop(folder, None)
            if not self._index.note("whole"):
                self._unlisted.add(folder)
        elif listing is not self._listings.get(folder) or self._missing.get(folder):
            self._listings[folder] = listing
            self._missing[folder] = indexer.missing(folder, listing)

    def _models(self, *wanted: Published) -> list[models.Model | None]:
        """Each remembers its latest work, as an utterance may be tried before it is served."""
        for published, bert in zip(wanted, models.loaded(*wanted), strict=True):
            if bert and published not in self._runs:
                self._runs[published] = lru_cache(2 * RERANKED)(bert.run)
        return [self._runs.get(published) for published in wanted]

    def _ranker(self) -> Ranker:
        (judge,) = self._models(models.RANKER)
        return Ranker(self._index, _embedded(self._store, self._index), judge)

    def _hits(self, query: Query) -> list[Hit]:
        self._ask_server(query)
        fitting = set(self._fitting(query)) if query.is_narrowed else None
        within = self._index.select(query.folders, account=query.account) if query.account else None
        return self._ranker().hits(query, fitting, within)

    def _newer_notices(self, hits: Sequence[Hit], query: Query) -> list[Hit]:
        """The best hit's sender may write every month, and the old notices crowd out the new."""
        if not (hits and hits[0].fits and hits[0].entry.address) or query.since or query.until:
            return []
        best = hits[0].entry
        newer = self._index.select(
            query.folders,
            account=query.account,
            sender=words_of(best.address),
            since=best.envelope.date,
        )
        seen = {hit.location.number for hit in hits}
        unseen = [number for number in newer[:_NEWER_NOTICES] if number not in seen]
        return self._ranker().hits(query, None, unseen) if unseen and not best.mine else []

    def _ask_server(self, query: Query) -> None:
        """Indexes what the server's own search finds in the folders that are not yet whole."""
        indexer, deadline = Indexer(self._store, self._index), time.monotonic() + _SERVER_SECONDS
        for folder in query.folders if self._store.account.imap else ():
            if self._lacks_some(folder):
                words = sorted(query.words, key=self._index.frequency)[:_SERVER_WORDS]
                # The caller's word may not be the writer's, so each is also tried alone.
                for some in dict.fromkeys([tuple(words), *zip(words)]):
                    if time.monotonic() < deadline and (folder, some) not in self._asked:
                        with suppress(MailError):
                            found = self._store.search(folder, some)
                            until = max(deadline, time.monotonic() + _FOUND_SECONDS)
                            if max(indexer.add(found, until), default=0) == len(found):
                                self._asked.add((folder, some))

    def _fitting(self, query: Query, with_files: bool = False) -> list[int]:
        return self._index.select(
            query.folders,
            account=query.account,
            sender=words_of(query.sender),
            recipient=words_of(query.recipient),
            mine=query.mine,
            with_files=with_files,
            since=query.since,
            until=query.until,
        )

    def _listed(self, query: Query) -> list[Hit]:
        numbers = self._fitting(query)[: 2 * MAX_HITS] if query.is_narrowed else []
        hits = [
            Hit(Location(number, 0), entry, passage, score=float("inf"))
            for number, entry in self._entries(numbers).items()
            for passage in self._index.passages(number, count=1) or [IndexedPassage(())]
        ]
        return best_of_each(hits)[:MAX_HITS]

    def _number(self, message: Envelope) -> int | None:
        list(Indexer(self._store, self._index).add([message]))
        return self._index.number_of(message.id)

    def _entries(self, numbers: Iterable[int]) -> dict[int, Entry]:
        """With the marks that the messages have now."""
        entries = {number: entry for number in numbers if (entry := self._index.entry(number))}
        now = self.current([entry.envelope for entry in entries.values()])
        return {n: replace(e, envelope=m) for (n, e), m in zip(entries.items(), now, strict=True)}

    def current(self, messages: Sequence[Envelope]) -> list[Envelope]:
        """The index does not follow marks, so they are taken from the latest listings."""
        ids, folders = {m.id for m in messages}, {m.folder for m in messages}
        listed = {m.id: m for f in folders for m in self._listings.get(f, ()) if m.id in ids}
        return [listed.get(message.id, message) for message in messages]

    def _present(self, found: list[T], hit_of: Callable[[T], Hit]) -> list[T]:
        """Without any at the top that have left a folder which was not just listed."""
        while found and (message := hit_of(found[0]).entry.envelope).folder != self._open_folder:
            try:
                self._store.body(message)
                break
            except MailError as error:
                if error.trouble is not Trouble.GONE:
                    raise
                self._index.remove([message.id])
                found = found[1:]
        return found

    @contextmanager
    def _troubles(self) -> Iterator[None]:
        """After a fault of the file, the call goes on with an index in memory."""
        try:
            yield
        except sqlite3.Error as error:
            log.warning("The search index failed: %s.", error)
            self._index.close()
            if self._path and not isinstance(error, sqlite3.OperationalError):
                delete(self._path)
            self._index, self._listings, self._path = SearchIndex(None), {}, None
            raise MailError(Trouble.REFUSED, f"The search index failed: {error}.") from None


def _is_reply(entry: Entry) -> bool:
    """One to a list or a Reply-To address does not go to the sender, but nor does a forward."""
    return entry.envelope.subject.lower().startswith("re:")


def _opened(path: Path | None) -> SearchIndex:
    try:
        return SearchIndex(path)
    except (OSError, sqlite3.Error) as error:
        log.warning("Cannot keep the search index in %s: %s.", path, error)
        return SearchIndex(None)


def _embedded(store: Store, index: SearchIndex) -> Encoder | None:
    """The encoder, once the messages have their vectors, if only a few lacked them."""
    try:
        encoder = shared_encoder()
    except ElvisError:
        return None
    if 0 < index.lacking_vectors() <= FEW:
        list(Indexer(store, index).embed(FEW, time.monotonic() + _FINISHING_SECONDS))
    return encoder
