# An answer to the question confirms the value, so every prompt reads the value back first.
initial: >-
  {% if digit %}{{ digit }}.
  {% else %}{% include 'reaction' %} {% include 'value_and_question' %}{% endif %}
help: >-
  {% include 'value' %}. If that is wrong, {% if keypad %}press star{% else %}say "no"{% endif %}.
  {% include 'question' %} {% include 'example' %}
rejection:
  - Sorry, I didn't understand. {% include 'value_and_question' %}
  - Sorry, I still didn't understand. {% include 'value' %}. {% include 'example' %}
  - Sorry. {% include 'confirm_and_ask.help' %}
timeout:
  - "{% include 'value_and_question' %}"
  - I didn't hear anything. {% include 'value' %}. {% include 'example' %}
  - Are you still there? {% include 'confirm_and_ask.help' %}
