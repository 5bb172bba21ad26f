like: reading
initial: >-
  {% set name = turn.acted_on.sender if turn.acted_on else '' %}
  {% if turn.outcome == 'flag' %}Flagged, the message from {{ name }}.
  {% elif turn.outcome == 'unflag' %}Unflagged, the message from {{ name }}.
  {% elif turn.outcome == 'mark_read' %}Marked as read, the message from {{ name }}.
  {% elif turn.outcome == 'mark_unread' %}Marked as unread, the message from {{ name }}.
  {% elif turn.outcome == 'archive' %}Archived, the message from {{ name }}.
  {% elif turn.outcome == 'delete' %}Deleted. It's in the trash.
  {% elif turn.outcome == 'kept' %}All right, I kept it.
  {% elif turn.outcome in ('undo_archive', 'undo_delete') %}Undone. The message from {{ name }} is back.
  {% elif turn.outcome.startswith('undo') %}Undone. The message from {{ name }} is marked as before.
  {% elif turn.outcome == 'sent' %}Sent, to {{ name }}.
  {% elif turn.outcome == 'drafted' %}I couldn't send it, so I kept it as a draft.
  {% elif turn.outcome == 'unsure' %}The connection broke, so I can't tell whether it went out.
  I kept it as a draft, and won't send it again.
  {% elif turn.outcome == 'send_failed' %}I couldn't send it.
  {% elif turn.outcome == 'not_sent' %}Not sent.
  {% elif turn.outcome == 'discarded' %}All right, no reply.
  {% endif %}
  {% if keypad and turn.outcome in ('archive', 'delete') %}Press star to undo.{% endif %}
  {% include 'news' %}
