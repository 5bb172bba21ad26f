"""What the log alone says of a measure that would need a survey or a transcript."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StandIn:
    description: str
    sql: str
    """An expression over one row of `calls`."""


_ENDED_CALMLY = """
    EXISTS (SELECT 1 FROM turns WHERE call_id = calls.id AND intent IS NOT NULL)
    AND (
        SELECT kind = 'initial' FROM turns
        WHERE call_id = calls.id AND speaker = 'elvis' AND state != 'goodbye'
        ORDER BY number DESC LIMIT 1
    )
"""

_SUCCEEDED = f"iif(app = 'mail', {_ENDED_CALMLY}, result IS NOT NULL)"
_SHARE_DONE = "1.0 * json_extract(result, '$.scenarios_done') / json_extract(result, '$.scenarios')"
_OUTSIDE_A_STUDY = (
    "outside a study, whether the call had a result or, for mail, ended on an answer and not on "
    "a rejection, a timeout or help"
)

STAND_INS = {
    "kappa": StandIn(
        f"the share of the scenarios whose message was played; {_OUTSIDE_A_STUDY}",
        f"coalesce({_SHARE_DONE}, {_SUCCEEDED})",
    ),
    "comp": StandIn(
        f"whether every scenario's message was played; {_OUTSIDE_A_STUDY}",
        f"coalesce({_SHARE_DONE} >= 1, {_SUCCEEDED})",
    ),
    "mrs": StandIn(
        "the share of the caller's turns that were not rejected",
        "(SELECT 1 - avg(rejected) FROM turns WHERE call_id = calls.id)",
    ),
}
