# The question comes last and never holds the word yes, so that no echo of it can be one.
initial: >-
  Your reply to {{ reply.name }}{% if reply.other_address %}, at {{ reply.other_address }}{% endif %}.
  {{ reply.text }} Shall I send it?
help: >-
  {% if keypad %}Press 1 to send it, 2 to keep it as a draft, 3 to add more, or 7 to discard it.
  {% else %}
  Answer "yes" to send it, or "no" to keep it as a draft.
  You can also say "add more", "start over", "read it back" or "discard". Shall I send it?
  {% endif %}
rejection:
  - "{% include 'wait_or_sorry' %} Shall I send it?"
  - "{% include 'wait_or_sorry' %} {% include 'confirm_send.help' %}"
  - Sorry. On a keypad, press 1 to send it, or 2 to keep it as a draft.
timeout:
  - Shall I send it?
  - I didn't hear anything. {% include 'confirm_send.help' %}
  - Are you still there? If not, I'll keep it as a draft.
