# Wording that the states share. Whatever stands in "quotes" is something for the caller to say,
# and a test checks that it is understood.

stopped: Stopped. {% if guiding %}Say "go on" when you're ready.{% endif %}
faster: Faster.
slower: Slower.
nothing_further: That's the end.
misheard: Sorry, I misheard. Please say it again.

news: >-
  {% if turn.draft_kept %}I kept your reply as a draft.{% endif %}
  {% if turn.draft_unsaved %}I couldn't save your reply. I'll try again when the call ends.{% endif %}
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
  {% if these.age %}older than {{ these.age|int|counted('day') }}{% endif %}

selection: >-
  {% include 'selected_messages' %}.

selected_messages: >-
  {{ count|counted(selected.noun) }}
  {% with these = selected %}{% include 'details' %}{% endwith %}

batch_pronoun: "{% if count == 1 %}it{% else %}them{% endif %}"

batch_question: >-
  {% if batch.spared %}
    That leaves out your {{ batch.spared.noun }}s {% with these = batch.spared %}{% include 'details' %}{% endwith %}.
  {% endif %}
  {{ batch.act.split('_')[0]|capitalize }}
  {% if count == 1 %}
    {% set about = by_subject.groups[0].name %}
    the message from {{ batch.senders[0] }}{% if about %}, about {{ about }}{% endif %}
  {% else %}
    {% if batch.which %}the {{ batch.which }}{% elif not selected %}all{% endif %}
    {% include 'selected_messages' %}
    {% if not selected %}in {% if folder %}the {{ folder }} folder{% else %}your inbox{% endif %}
    {% elif not selected.sender %},
      from {% if batch.senders|length > 3 %}{{ batch.senders|length }} senders{% else %}{{ batch.senders|listed }}{% endif %}
    {% endif %}
    {% if batch.flagged and batch.act in ('delete', 'archive', 'move') and selected.status != 'flagged' %},
      {{ batch.flagged }} of them flagged{% endif %}
  {% endif %}
  {% if batch.folder %}, to the {{ batch.folder }} folder
  {% elif batch.act.startswith('mark') %}as {{ batch.act.split('_')[1] }}{% endif %}?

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
  {% if spoke_too_soon %}Please answer once I have finished.{% else %}{% include 'sorry' %}{% endif %}

shall_i_send: >-
  {% if can_send %}Shall I send it?{% else %}Say "save it", "add more" or "discard".{% endif %}

commands: You can say "read", "summarize" or "help".

guidance: "{% if guiding %}{% include 'commands' %}{% endif %}"

request_example: >-
  {% set name = example('sender', 'read my messages from') %}
  {% if name %}"read my messages from {{ name }}"{% else %}"read the latest one"{% endif %}

keys: >-
  Press 1 to read, or 2 to summarize. 4 is previous, 5 repeats, 6 is next, and pound goes on.
  {% if writable %}3 flags, 7 deletes, and 8 archives.{% endif %} Star goes back, and 9 hangs up.

menu: >-
  {% for name in menu %}For {{ name }}, press {{ loop.index }}. {% endfor %} Star goes back.

sorry: "{% if keypad %}That key does nothing here. Press 0 for help.{% else %}Sorry, I didn't understand.{% endif %}"

general_help: >-
  {% if keypad %}{% include 'keys' %}
  {% elif initiative == 'system' %}
  Say "read" to choose messages to hear, or "summarize" for an overview.
  {% else %}
  You can say things like {% include 'request_example' %}, "read my new messages",
  or "summarize my mail".
  {% endif %}

always: >-
  {% if not keypad %}At any time, you can say "repeat", "slower", "cancel" or "goodbye".{% endif %}

clearing_example: >-
  {% set name = by_sender.groups[:1]|map(attribute='name')|join if not selected.sender else '' %}
  {% if name and understands('delete all from ' ~ name) %}"delete all from {{ name }}"{% else %}"delete them all"{% endif %}

clearing: >-
  {% if writable and count > 1 and not keypad %}
  To clear many at once, say {% include 'clearing_example' %}, "archive them all" or "mark them all as read".
  {% endif %}

acts: >-
  {% if writable %}You can also say "flag", "mark unread", "archive", "delete" or "undo".{% endif %}
  {% if can_send or writable %}To answer, say "reply".{% endif %}
