initial: >-
  {% if digit %}{{ digit }}.{% else %}{% include 'reaction' %} {% include 'prompt' %}{% endif %}
help: "{% include 'example' %} {% include 'always' %}"
rejection:
  - Sorry, I didn't understand. {% include 'prompt' %}
  - Sorry, I still didn't understand. {% include 'example' %}
  - Sorry. {% include 'example' %} {% if not keypad %}Or use the keypad. {% include 'keys' %}{% endif %}
timeout:
  - "{% include 'prompt' %}"
  - I didn't hear anything. {% include 'example' %}
  - Are you still there? {% include 'ask.help' %}
