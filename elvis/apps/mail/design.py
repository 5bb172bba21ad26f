"""The mail dialogue, put together from its features."""

from elvis.apps.mail import (
    accounts,
    batches,
    bookmarks,
    changing,
    conversations,
    distance,
    prioritizing,
    questions,
    reading,
    searching,
    selecting,
    skimming,
    summaries,
    upcoming,
    watching,
    writing,
)
from elvis.apps.mail.agent import POLICY_FEATURES
from elvis.apps.mail.lexicon import LISTS
from elvis.apps.mail.outcomes import TurnReport
from elvis.apps.mail.reading import READ
from elvis.apps.mail.second_thoughts import reconsidered
from elvis.apps.mail.selection import MailFilter
from elvis.apps.mail.summaries import SUMMARIZE
from elvis.apps.mail.watches import MailLookout
from elvis.apps.mail.wording import refine
from elvis.dialogue.design import (
    CONFIRMATION,
    FAIL,
    GOODBYE,
    UNDERSTANDING,
    WHICH,
    Choice,
    Design,
    Route,
    State,
)
from elvis.mail.store import Counts, Envelope

__all__ = ["DESIGN", "INITIATIVE", "READ", "SUMMARIZE"]

INITIATIVE = Choice("initiative", ("system", "mixed", "guided"), default="guided")

# The first route that fits is taken, so features that claim an intent in some states come before
# those that take it anywhere.
_MODULES = (
    *(watching, bookmarks),
    *(accounts, *writing.MODULES, conversations, skimming, searching, prioritizing),
    distance,
    *(batches, changing, reading, summaries, questions, selecting, upcoming),
)
_FEATURES = [module.FEATURE for module in _MODULES]

DESIGN = Design(
    name="mail",
    states=(
        State("greeting", choice=INITIATIVE),
        *(state for feature in _FEATURES for state in feature.states),
        State("trouble"),
        State(WHICH),
        State(GOODBYE),
    ),
    routes=(
        *(route for feature in _FEATURES for route in feature.routes),
        Route(GOODBYE, GOODBYE),
        Route(FAIL, "trouble", aside=True),
    ),
    lists=LISTS,
    features=POLICY_FEATURES,
    engine_choices=(UNDERSTANDING, CONFIRMATION),
    refine=refine,
    reconsider=reconsidered,
    qualifier=accounts.without_account,
    lookout=MailLookout,
    view=type("MailView", tuple(feature.view for feature in _FEATURES), {}),
    view_parts=(
        Counts,
        Envelope,
        MailFilter,
        TurnReport,
        *(p for f in _FEATURES for p in f.view_parts),
    ),
)
