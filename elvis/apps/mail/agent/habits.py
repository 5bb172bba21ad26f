"""The part of the agent that outlasts a call: the pace, the bookmark and the watches."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from elvis.apps.mail.agent.folder import FolderAgent
from elvis.apps.mail.profile import Bookmark, Profile, ProfileFile, Reading, mark_of
from elvis.apps.mail.watches import Hit, Watcher
from elvis.dialogue.playback import Playhead


@dataclass(eq=False, kw_only=True)
class HabitsAgent(FolderAgent):
    """What is remembered of the person from one call to the next."""

    profile: ProfileFile
    watcher: Watcher
    remembered: Profile = field(default_factory=Profile)
    """As it was when this call last read or wrote it."""
    bookmark: Bookmark | None = None
    reading: Reading | None = None
    added_watch: str = ""
    alerts: tuple[Hit, ...] = ()
    """What the last alert told of."""
    alerted_ids: frozenset[str] = frozenset()
    left_overs_told: bool = False

    def private_topics(self) -> Sequence[str]:
        return [watch.about for watch in (*self.turn.watches, *(h.watch for h in self.alerts))]

    def recall(self) -> None:
        self.profile = ProfileFile(self.store.memory)
        self.watcher = Watcher(self.store, self.profile)
        self.remembered = kept = self.profile.read()
        self.manner, self.bookmark = kept.manner, kept.bookmark
        self.practised = frozenset(kept.practised)

    def stopped_at(self, playhead: Playhead) -> None:
        self._move_bookmark(playhead)
        if self.request.intent == "stop" or self.manner != self.remembered.manner:
            self._remember()
        if len(self.turn.arrived) == 1 and playhead.finished and self.folder == self.store.home:
            self.watcher.sender_told(self.turn.arrived[0], self.listing or ())

    def _move_bookmark(self, playhead: Playhead) -> None:
        current, reading, acted_on = self.selection.current, self.reading, self.turn.acted_on
        is_same = reading and playhead.sentences is reading.sentences
        if self.state == "reading" and current and not is_same:
            self.reading = reading = Reading(mark_of(current), playhead.sentences, self.turn.whole)
            is_same = True
        if reading and is_same and current and mark_of(current) == reading.message:
            self.bookmark = Bookmark.within(self.selection, playhead.place, whole=reading.whole)
        elif reading and acted_on and not current and mark_of(acted_on) == reading.message:
            self.bookmark = Bookmark.within(self.selection, None, whole=False)

    def _remember(self) -> None:
        now = Profile(self.manner, tuple(self.practised), self.bookmark)
        self.profile.change(lambda kept: kept.updated(self.remembered, now))
        self.remembered = now
