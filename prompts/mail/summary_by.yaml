initial: >-
  {% if keypad %}{% include 'summary_by.help' %}
  {% else %}By "subject", by "sender", or "both"? {% include 'news' %}{% endif %}
help: >-
  {% if keypad %}Press 1 for subject, 2 for sender, or 3 for both.
  {% else %}
  Say "subject" to hear what the messages are about, "sender" to hear who wrote, or "both".
  To go back, say "cancel".
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} Say "subject", "sender" or "both".
  - Sorry, I still didn't understand. {% include 'summary_by.help' %}
  - Sorry. On a keypad, press 1 for subject, 2 for sender, or 3 for both.
timeout:
  - Say "subject", "sender" or "both".
  - I didn't hear anything. {% include 'summary_by.help' %}
  - Are you still there? Say "subject", "sender" or "both".
