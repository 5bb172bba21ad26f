initial: Hello, this is Elvis. I take practice hotel bookings. How can I help?
help: >-
  {% if keypad %}Press 1 to book a room.
  {% else %}{% include 'whole_example' %} {% include 'always' %}{% endif %}
rejection:
  - >-
    Sorry, I didn't understand.
    {% if keypad %}Press 1 to book a room.{% else %}{% include 'whole_example' %}{% endif %}
  - Sorry, I still didn't understand. To go step by step, say "book a room", or press 1.
  - Sorry. Say "book a room" or "help".
timeout:
  - "{% include 'whole_example' %}"
  - I didn't hear anything. To go step by step, say "book a room", or press 1.
  - Are you still there? Say "book a room" or "goodbye".
