"""The thresholds of turn-taking, in seconds, and the few settings that a user can change.

docs/reference/turn-taking.md gives the reasons.
"""

from dataclasses import dataclass

from elvis.errors import ElvisError

# What counts as speech
SPEECH_STARTS = 0.5
"""The VAD's probability at which an utterance opens."""
SPEECH_STARTS_IN_NOISE = 0.8
"""The same over a prompt, for a sound that is no louder than recent noise."""
SPEECH_STARTS_SUDDENLY = 0.3
"""The same for a sound that stands out. The VAD gives some short words little more."""
SPEECH_GOES_ON = 0.35
SURELY_SPEECH = 1.5
"""The sum of an utterance's probabilities over `SPEECH_STARTS` at which a prompt gives way."""
ABOVE_NOISE_DB = 6.0
NOISE_MEMORY = 2.0
QUIETEST_DB = -62.0
BELOW_PEAK_DB = 35.0
"""Sound this far below an utterance's loudest is its breath or reverberation."""
NEAR_PEAK_DB = 12.0
LEAD_IN = 0.4
"""Sound kept from before the VAD fired, which holds the first syllable."""
LEAD_OUT = 0.2

# A sudden vowel, at which the prompt ducks until the VAD has judged it
ONSET_QUIETEST_DB = -45.0
ONSET_ABOVE_NOISE_DB = 10.0
ONSET_MEMORY = 2.0
ONSET_WAIT = 0.12
VOWEL_SWELLS_DB = 3.0
BANG_DB = -25.0
"""A voice seldom reaches this level within 20 ms."""
BELIEF_IN_VOWEL, BELIEF_IN_BANG = 0.3, -3.0
"""What each start counts towards `SURELY_SPEECH`."""
LONGEST_DUCK = 0.18
FEWEST_VOWEL_CHUNKS = 2
ARTICULATED_DB, HUM_FADES_DB = 2.5, 14.0
"""A sound whose timbre moves less, while it is so near its peak, is a hum and stops no prompt."""

# Other people's talk. Levels are those of the loudest 32 ms.
USUAL_CALLER_DB = -16.0
"""What is expected of a caller who has not spoken yet. It matters only where others talk."""
NEAR_CALLER_DB, FAINT_DB, DISTANT_DB = 6.0, 10.0, 12.0
"""Below the caller. Distant speech stops no prompt, and must be a sure and harmless request."""
PEAK_OVER_MEDIAN_DB = 14.0
REQUESTS_TO_KNOW_CALLER = 3
CALLER_FADES_DB = 2.0
"""How far one quiet request lowers what is expected of the caller."""
OTHER_VOICE_SEMITONES, OTHER_VOICE_IF_BRIEF = 5.0, 7.0
"""From the caller's pitch. That of a single word varies more."""
ABOVE_TALK_DB, CLEAR_OF_TALK_DB = 3.0, 9.0
"""Over the loudest talk so far. The second allows for a sentence that is louder than any yet."""
TALK_STRETCHES, STEADY_TALK_STRETCHES = 40, 6
"""Half seconds of talk that are remembered, and that make it steady."""
TALK_MEMORY = 10.0
BEFORE_GREETING = 0.6
"""Faint speech that starts so early in a call is no answer to ELVIS."""
LONGEST_DISTANT = 5.0
"""Faint speech that goes on for longer over a prompt or amid talk is no request."""
LONGEST_UNANSWERABLE = 10.0
"""So much loud speech over prompts, with no request in it, is talk."""
SURE_IF_DISTANT, SURE_IF_DISTANT_AND_OPEN = 0.7, 0.9
LIKE_TRANSCRIPT = 0.8
"""The share of its letters that a sure request has in common with the free transcript."""
BRIEF_WORDS = 2
SOFT_START = 0.3
OTHER_TALKER_DB, LONGEST_SOFT_ENDING = 15.0, 1.0
"""Speech that stays so far below an utterance's peak, for so long, is somebody else's."""
MARGIN_IN_TALK, PAUSE_IN_TALK = 0.25, 0.35
"""Talk hides soft sounds. So much is kept around loud ones; so much added to pauses."""

# The pause that ends a turn, by what has been said so far
PAUSE_TO_DECODE = 0.06
PAUSE_TO_DECODE_SILENT = 0.03
LONGEST_DECODED_EARLY = 3.0
"""The sooner start is for a silent pause, which holds no soft end of a word, after short speech."""
PAUSE_TO_DECODE_IN_CROWD = 0.09
"""Passes over most pauses inside a word, such as before a "t"."""
PAUSE_COMPLETE = 0.12
"""A whole request, in the grammar or in open wording."""
PAUSE_OPEN_ENDED, PAUSE_BROAD, PAUSE_HESITANT = 0.28, 0.95, 1.2
"""A request that callers often narrow, such as "read my messages": from a caller who did not last
time, from one who is not known yet, and from one who pauses in mid-request."""
PAUSE_STATEMENT = 0.45
"""A statement such as "I'm expecting an email", which often leads up to the request."""
HESITATION = 0.28
"""A pause inside a request that is so long marks such a caller."""
LIKELY_WHOLE = 0.5
"""Below this confidence, such a request is waited on as words outside the grammar are."""
SURE_OF_OPEN_WORDING = 0.7
"""Below this it overrules no sentence of the grammar, and over a prompt may be a stray sound."""
MUMBLED = 0.3
"""Below this confidence in the transcript, what is inferred from it is no surer than that."""
SHORTEST_OPEN_QUESTION = 4
"""In words. A shorter question outside the grammar may be the start of a longer one."""
PAUSE_NOISE = 0.45
PAUSE_OUTSIDE = 0.8
PAUSE_FRAGMENT, FRAGMENT_WORDS = 1.1, 5
"""So few words that are not surely a request are likely to be the start of one."""
PAUSE_LASTING = 0.8
"""A command that cannot be rolled back if the caller goes on."""
PAUSE_PARTIAL = 0.8
"""A whole sentence that is only part of the answer, such as half of a PIN."""
PAUSE_UNFINISHED = 1.3
SURE_OF_FREE_WORDS = 0.9
"""Below this confidence, what fills a wildcard may be the breath after an unfinished command."""
PAUSE_PATIENT = 1.6
PAUSE_TO_DECODE_PATIENT = 0.6
PAUSE_DICTATED = 0.75
"""A whole dictated sentence. A caller who goes on over the read-back adds to the text."""
PAUSE_TO_DECODE_DICTATION = 0.25
DICTATION_STEP = 0.5
"""How often dictation is searched for phrases that are over."""

# Lengths of an utterance
SHORTEST_AMID_ECHO = 0.09
"""Less voice than this may be a scrap of echo."""
SURE_AMID_ECHO = 0.7
"""Such a scrap is obeyed only with this confidence, and if its words are not the prompt's."""
LONGEST = 15.0
LONGEST_PATIENT = 30.0
LONG_DICTATION, LONGEST_DICTATION = 300.0, 330.0
"""After the first, any pause ends the turn. The words are kept, and the rest is a new turn."""
SHORTEST_KEPT_DICTATION = 1.5
"""So much voice is kept as dictation when a key or a hang-up cuts it short."""
LONGEST_STRAY_SOUND = 0.6
"""Over a prompt, a rejected sound up to this long is no turn: "yeah", "I see"."""
LONGEST_REMARK_WORDS = 7
"""Nor is a statement of so many words over a message, if it asks for nothing."""
LONGEST_FALSE_START = 1.0
"""Nor is the start of a command that goes no further."""
LONGEST_NOISE = 1.2
"""Voice without words that lasts longer is a mumble, and earns a rejection."""
AMEND_WITHIN = 1.0
"""Speech that starts this soon after a turn was taken may be the rest of that turn."""
AMEND_CONFIDENCE = 0.2
"""How much less sure the joined reading may be than the new words as a command of their own."""

# Speaking
GAP_CLAUSE = 0.12
GAP_SENTENCE = 0.3
SYNTHESIZE_AHEAD = 2.0
MAX_REWINDS = 2
"""After this many restarts a clause goes on where it stopped, so noise cannot trap a prompt."""
MAX_LIKELY_SENTENCES = 12

# The line
BACKLOG_WITH_ECHO = 0.1
"""Skipping audio shifts an echo, which must then be learned again, so some is left waiting."""
MAX_WAITING_KEYS = 32


@dataclass(frozen=True)
class TurnTaking:
    """What a user can set about turn-taking."""

    extra_pause: float = 0.0
    """Seconds added to every pause that ends a turn, for a slow or halting speaker."""
    silence_timeout: float | None = None
    """Seconds of silence that earn a timeout prompt, in place of each state's own."""
    max_utterance: float = LONGEST
    """Seconds that a request may last. It does not limit dictation."""
    barge_in: bool = True
    """Whether speech interrupts a prompt. Keys and typed text always do."""

    def __post_init__(self) -> None:
        ranges = {"extra_pause": (0, 10), "max_utterance": (2, LONGEST_PATIENT)}
        if self.silence_timeout is not None:
            ranges["silence_timeout"] = 1, 3600
        for name, (least, most) in ranges.items():
            value = getattr(self, name)
            if not (isinstance(value, int | float) and least <= value <= most):
                raise ElvisError(f"{name} takes {least} to {most:g} seconds, not {value!r}.")
