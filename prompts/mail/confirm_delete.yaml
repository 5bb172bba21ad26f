# The question itself never holds the word yes, so that no echo of it can be one.
initial: >-
  Delete the message from {{ message.sender }}{% if topic %},
  about {{ topic }}{% endif %}?
  {% if keypad %}{% include 'confirm_delete.help' %}{% endif %}
help: >-
  {% if keypad %}Press 1 to delete it, or 2 to keep it.
  {% else %}
  Answer "yes" or "no" once I have finished. A deleted message goes to the trash.
  Shall I delete it?
  {% endif %}
rejection:
  - "{% include 'wait_or_sorry' %} Shall I delete it?"
  - "{% include 'wait_or_sorry' %} {% include 'confirm_delete.help' %}"
  - Sorry. On a keypad, press 1 to delete it, or 2 to keep it.
timeout:
  - Shall I delete it?
  - I didn't hear anything. {% include 'confirm_delete.help' %}
  - Are you still there? If not, I'll keep the message.
