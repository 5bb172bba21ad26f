initial: Hello, this is Elvis. I take practice hotel bookings. How can I help?
help: "{% include 'whole_example' %} {% include 'always' %}"
rejection:
  - Sorry, I didn't understand. {% include 'whole_example' %}
  - Sorry, I still didn't understand. To go step by step, say "book a room".
  - Sorry. Say "book a room" or "help".
timeout:
  - "{% include 'whole_example' %}"
  - I didn't hear anything. To go step by step, say "book a room".
  - Are you still there? Say "book a room" or "goodbye".
