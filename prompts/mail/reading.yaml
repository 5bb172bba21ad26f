initial: >-
  {% if turn.outcome == 'resumed' %}Going on where you stopped.{% endif %}
  {% if turn.sums_up and count > 1 %}{% include 'overview' %} {% include 'news' %} First,
  {% else %}
    {% include 'news' %}
    {% if turn.end and selected and count > 1 %}The {{ turn.end }} of {% include 'selection' %}
    {% elif turn.sums_up %}{% include 'namesakes' %} {% include 'left_out_accounts' %} {% if selected.folder %}In the {{ selected.folder }} folder,{% endif %}
    {% endif %}
  {% endif %}
  {% if match and match.mine %}{% include 'match_writer' %} {% include 'match_day' %}.
  {% elif message.sender != selected.sender or count == 1 %}
    {% if message.kind in ('notification', 'newsletter') %}a {{ message.kind }}{% endif %}
    from {{ message.sender }}{% if message.kind == 'list' and message.list_name %}, on the list {{ message.list_name }}{% endif %}.
  {% endif %}
  {% if message_account %}In {{ message_account }}.{% endif %}
  {% include 'warning' %}
  {% if not message.subject %}with no subject.
  {% elif not opens_with_subject %}{% if message.subject == topic %}about:{% endif %} {{ message.subject }}.{% endif %}
  {{ body }}
  {% if hint('next') and messages_heard < 2 %}
  Say {% if number < count %}"next", "repeat"{% else %}"repeat", "cancel"{% endif %} or "help".
  {% elif number == count > 1 and lacking == 0 %}That was the last one.{% endif %}
help: >-
  {% if keypad %}{% include 'keys' %}
  {% else %}
  Say "next", "previous" or "repeat", or ask "who sent it" or "when".
  In a message, say "stop", "go on", "skip ahead", "go back", "spell that",
  or "read the whole thing".
  {% if understands('read the attachment') %}There are also "next paragraph", "next story", "the gist",
  "read the conversation" and "read the attachment".{% endif %}
  {% include 'acts' %}
  To leave, say "back to the inbox" or "goodbye".
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} {% if guiding %}Say "go on", "next" or "help".{% endif %}
  - Sorry, I still didn't understand. You can say "next", "repeat" or "back to the inbox".
  - Sorry. Try one word, such as "next" or "help". On a keypad, 6 is next, 5 repeats and 0 helps.
timeout:
  - What would you like to do? {% if guiding %}Say "next", "repeat" or "help".{% endif %}
  - I didn't hear anything. You can say "next", "repeat" or "back to the inbox".
  - Are you still there? Say "help" to hear what you can do, or "goodbye" to finish.
