like: reading
initial: >-
  {% if turn.outcome == 'next_best' %}The next best is
  {% elif match.is_sure %}I found one
  {% else %}I could not find exactly that. The closest is{% endif %}
  {% include 'match_writer' %} {% include 'match_day' %}{% if match_topic %}, about {{ match_topic }}{% endif %}.
  {% include 'match_place' %} {% include 'warning' %}
  {% if match.unspoken %}The match is in its quoted text or small print.{% endif %}
  {% include 'incomplete' %} {% include 'news' %}
  {% if hint('read_again') %}Say "read it"{% if has_next_best %}, or "next"{% endif %}.{% endif %}
help: >-
  {% if keypad %}{% include 'keys' %}{% else %}
  Say "read it" to hear the whole message, or "next" for the next best. You can also ask again in
  other words, with a sender or a time. I look in spam and trash only if you tell me to.
  {% endif %}
rejection:
  - "{% include 'sorry' %} Say \"read it\", or \"next\"."
  - Sorry, I still didn't understand. You can say "read it", "next" or "back to the inbox".
  - Sorry. Try one word, such as "read" or "help". On a keypad, 1 reads, 6 is next and 0 helps.
timeout:
  - Shall I read it?
  - I didn't hear anything. You can say "read it", "next" or "back to the inbox".
  - Are you still there? Say "help" to hear what you can do, or "goodbye" to finish.
