like: reading
help: "{% if number %}{% include 'reading.help' %}{% else %}{% include 'inbox.help' %}{% endif %}"
initial: >-
  {% set name = turn.acted_on.sender if turn.acted_on else '' %}
  {% set several = turn.acted > 1 or turn.missed or turn.already or turn.spared %}
  {% set these = turn.acted|counted('message') if several else 'the message from ' ~ name %}
  {% if turn.is_pending %}
    {% if turn.outcome == 'move' %}Moving {{ these }} to {{ turn.acted_on.folder }}.
    {% elif turn.outcome.startswith('mark') %}Marking {{ these }} as {{ turn.outcome.split('_')[1] }}.
    {% else %}{{ {'flag': 'Flagging', 'unflag': 'Unflagging', 'archive': 'Archiving', 'delete': 'Deleting'}[turn.outcome] }} {{ these }}.
    {% endif %}
  {% elif turn.outcome == 'flag' %}Flagged, {{ these }}.
  {% elif turn.outcome == 'unflag' %}Unflagged, {{ these }}.
  {% elif turn.outcome == 'mark_read' %}Marked as read, {{ these }}.
  {% elif turn.outcome == 'mark_unread' %}Marked as unread, {{ these }}.
  {% elif turn.outcome == 'archive' %}Archived, {{ these }}.
  {% elif turn.outcome == 'move' %}Moved to {{ turn.acted_on.folder }}, {{ these }}.
  {% elif turn.outcome == 'delete' %}Deleted{% if several %}, {{ these }}.{% else %}. It's in the trash.{% endif %}
  {% elif turn.outcome == 'kept' %}All right, nothing has changed.
  {% elif turn.outcome.startswith('undo') %}Undone: {{ these }} {{ 'are' if turn.acted > 1 else 'is' }}
  {% if turn.outcome in ('undo_archive', 'undo_delete', 'undo_move') %}back.{% else %}marked as before.{% endif %}
  {% elif turn.outcome == 'cannot_send' %}This mailbox can't send.
  {% elif turn.outcome == 'not_sent' %}I didn't send it.
  {% elif turn.outcome == 'discarded' %}{% if reply.text %}I discarded your {{ reply.kind }} to {{ reply.name }}.{% else %}All right, no {{ reply.kind }}.{% endif %}
  {% endif %}
  {% if turn.acted %}{% include 'shortfall' %}{% endif %}
  {% if sample and turn.acted and changes == 1 and not turn.outcome.startswith('undo') %}
  In this sample inbox, that lasts only for this call.{% endif %}
  {% if turn.outcome in ('archive', 'delete', 'move') %}
    {% if turn.elsewhere or turn.counts_are_stale or turn.trouble %}{% elif not counts.total %}{% include 'counts' %}
    {% elif several %}{{ counts.total }} left.{% endif %}
    {% if keypad %}Press star to undo.
    {% elif hint('undo') and changes == 1 %}Say {% if several or not count %}"what's left"{% else %}"next"{% endif %}, or "undo".
    {% endif %}
  {% endif %}
  {% include 'news' %}
