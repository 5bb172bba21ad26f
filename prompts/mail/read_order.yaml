initial: >-
  {% include 'news' %}
  {% if keypad %}{% include 'read_order.help' %}
  {% else %}Which one? Say "newest", "oldest", or a number.{% endif %}
help: >-
  {% if keypad %}Press 1 for the newest, or 2 for the oldest.
  {% else %}
  Say "newest" or "oldest" to start at that end. The newest is "number one".
  To go back, say "cancel".
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} Say "newest", "oldest", or a number.
  - Sorry, I still didn't understand. {% include 'read_order.help' %}
  - Sorry. On a keypad, press 1 for the newest, or 2 for the oldest.
timeout:
  - Say "newest", "oldest", or a number.
  - I didn't hear anything. {% include 'read_order.help' %}
  - Are you still there? Say "newest", "oldest", or a number.
