initial: >-
  {% include 'overview' %} {% include 'news' %}
  {% if hint('read') %}Say "read"{% if count > 1 %}, or name a {{ 'subject' if only_sender else 'sender' }}{% endif %}.{% elif keypad %}Press 1 to read.{% endif %}
help: >-
  {% if keypad %}{% include 'keys' %}
  {% else %}
  Say "read" to start with the first, or pick one, such as "the last one".
  Say "summarize" to hear what they are, or "cancel" to go back. {% include 'clearing' %}
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} {% if guiding %}Say "read" or "summarize".{% endif %}
  - Sorry, I still didn't understand. Say "read", "summarize", "cancel" or "help".
  - Sorry. Try one word, such as "read" or "help". On a keypad, 1 reads, 2 summarizes and 0 helps.
timeout:
  - What would you like to do? {% if guiding %}Say "read" or "summarize".{% endif %}
  - I didn't hear anything. Say "read", "summarize", "cancel" or "help".
  - Are you still there? Say "read" to hear them, or "goodbye" to finish.
