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

STAND_INS = {
    "comp": StandIn(
        "whether every scenario's message was played or, outside a study, whether the call ended "
        "on an answer and not on a rejection, a timeout or help",
        f"""coalesce(
            json_extract(result, '$.scenarios_done') >= json_extract(result, '$.scenarios'),
            {_ENDED_CALMLY}
        )""",
    ),
    "mrs": StandIn(
        "the share of the caller's turns that were not rejected",
        "(SELECT 1 - avg(rejected) FROM turns WHERE call_id = calls.id)",
    ),
}
