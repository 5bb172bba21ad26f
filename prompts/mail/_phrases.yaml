# Wording that the states share. Whatever stands in "quotes" is something for the caller to say,
# and a test checks that it is understood.

stopped: Stopped. {% if initiative != 'mixed' %}Say "go on" when you're ready.{% endif %}
faster: Faster.
slower: Slower.
nothing_further: That's the end.

news: >-
  {% if turn.draft_kept %}I kept your reply as a draft.{% endif %}
  {% if unmarked %}I couldn't mark the last message as read.{% endif %}
  {% if turn.arrived|length == 1 %}A new message has come from {{ turn.arrived[0].sender }}.
  {% elif turn.arrived %}{{ turn.arrived|length }} new messages have come.{% endif %}

counts: >-
  {% if not counts.total %}{% if folder %}It{% else %}Your inbox{% endif %} is empty.
  {% elif counts.new or counts.unread %}
  You have {{ counts.new|counted('new message') }}{% if counts.unread %},
  and {{ counts.unread|counted('unread message') }}{% endif %}.
  {% else %}You have no new or unread mail, and {{ counts.total|counted('message') }} in all.
  {% endif %}

# Takes `these`, a filter.
details: >-
  {% if these.sender %}from {{ these.sender }}{% endif %}
  {% if these.subject %}about {{ these.subject }}{% endif %}
  {% if these.day %}from {{ these.day }}{% endif %}

selection: >-
  {{ count|counted((selected.status or '') ~ ' message') }}
  {% with these = selected %}{% include 'details' %}{% endwith %}.

# Both take `summary`.
senders: >-
  {% for group in summary.groups %}
  {% if not loop.first %},{% endif %} {% if loop.last and not loop.first and not summary.others %}and{% endif %}
  {{ group.count }} from {{ group.name }}
  {% endfor %}{% if summary.others %}, and {{ summary.others }} from others{% endif %}.

subjects: >-
  {% for group in summary.groups %}
  {% if not loop.first %},{% endif %} {% if loop.last and not loop.first and not summary.others %}and{% endif %}
  {{ group.count }} {% if group.name %}about {{ group.name }}{% else %}with no subject{% endif %}
  {% endfor %}{% if summary.others %}, and {{ summary.others }} more{% endif %}.

wait_or_sorry: >-
  {% if spoke_too_soon %}Please answer once I have finished.{% else %}Sorry, I didn't understand.{% endif %}

commands: Say "read", "summarize" or "help".

guidance: "{% if initiative != 'mixed' %}{% include 'commands' %}{% endif %}"

request_example: >-
  {% set name = example('sender', 'read my messages from') %}
  {% if name %}"read my messages from {{ name }}"{% else %}"read my new messages"{% endif %}

general_help: >-
  {% if initiative == 'system' %}
  Say "read" to choose messages to hear, or "summarize" for an overview.
  {% else %}
  You can say things like {% include 'request_example' %}, "read my new messages",
  or "summarize my mail".
  {% endif %}

always: At any time, you can say "repeat", "slower", "cancel" or "goodbye".

acts: >-
  {% if writable %}You can also say "flag", "mark unread", "archive", "delete" or "undo".{% endif %}
  {% if can_send %}To answer, say "reply".{% endif %}
