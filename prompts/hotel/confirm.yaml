initial: "{% include 'reaction' %} {% include 'check' %}"
help: >-
  {% if not keypad %}Say "yes" or "no", or give me the right {{ confirming }}.{% endif %}
  {% include 'always' %} {% include 'check' %}
rejection:
  - Sorry, I didn't understand. {% include 'check' %}
  - Sorry, I still didn't understand. Say "yes" or "no". {% include 'check' %}
  - Sorry. {% include 'confirm.help' %}
timeout:
  - "{% include 'check' %}"
  - I didn't hear anything. Say "yes" or "no". {% include 'check' %}
  - Are you still there? {% include 'confirm.help' %}
