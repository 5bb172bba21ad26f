initial: >-
  {% if options|length == 1 %}Did you mean {{ options[0] }}?
  {% else %}Did you mean {{ options[:-1]|join(', ') }}, or {{ options[-1] }}?{% endif %}
help: >-
  {% if options|length == 1 %}If you meant {{ options[0] }}, say "yes". If not, say "no".
  {% else %}{% for option in options %}For {{ option }}, say "number {{ loop.index }}". {% endfor %}
  Otherwise, say "neither".{% endif %}
rejection:
  - >-
    {% include 'sorry' %} {% include 'which.help' %}
  - Sorry, I still didn't understand. {% include 'which.help' %} To drop the question, say "cancel".
  - Sorry. On a keypad, press 1 for {{ options[0] }}, or star to cancel.
timeout:
  - "{% include 'which.initial' %}"
  - I didn't hear anything. {% include 'which.help' %}
  - Are you still there? {% include 'which.help' %} To drop the question, say "cancel".
