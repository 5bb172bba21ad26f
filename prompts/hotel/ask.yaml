initial: "{% include 'reaction' %} {% include 'question' %}"
help: "{% include 'example' %} {% include 'always' %}"
rejection:
  - Sorry, I didn't understand. {% include 'question' %}
  - Sorry, I still didn't understand. {% include 'example' %}
  - Sorry. {% include 'ask.help' %}
timeout:
  - "{% include 'question' %}"
  - I didn't hear anything. {% include 'example' %}
  - Are you still there? {% include 'ask.help' %}
