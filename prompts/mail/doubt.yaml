initial: >-
  I heard: {{ doubtful }} Is that part of the message?
  If not, I'll {% if is_correction %}do as it says{% else %}leave it out{% endif %}.
help: >-
  To have it written down, say "yes". If it was meant for me, say "no". Is it part of the message?
rejection:
  - "{% include 'sorry' %} {% include 'doubt.help' %}"
  - Sorry. On a keypad, press 1 to have it written down, or 2 if it was meant for me.
timeout:
  - "{% include 'doubt.initial' %}"
  - I didn't hear anything. {% include 'doubt.help' %}
  - Are you still there? If not, I'll keep the rest as a draft.
