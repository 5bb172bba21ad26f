initial: >-
  {% include 'news' %}
  {% if keypad %}{% include 'read_by.help' %}
  {% else %}By "sender", "subject", or "order of arrival"?{% endif %}
help: >-
  {% if keypad %}Press 1 for sender, 2 for subject, or 3 for order of arrival.
  {% else %}
  Say "sender" to choose by who wrote, "subject" to choose by topic,
  or "order of arrival" to go through them all.
  To go back, say "cancel".
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} Say "sender", "subject" or "order of arrival".
  - Sorry, I still didn't understand. {% include 'read_by.help' %}
  - Sorry. On a keypad, press 1 for sender, 2 for subject, or 3 for order of arrival.
timeout:
  - Say "sender", "subject" or "order of arrival".
  - I didn't hear anything. {% include 'read_by.help' %}
  - Are you still there? Say "sender", "subject" or "order of arrival".
