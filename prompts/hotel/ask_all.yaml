like: ask
initial: >-
  {% if keypad %}{% include 'ask.initial' %}{% else %}
  {% include 'reaction' %} Please tell me
  {% for slot in missing %}{% if not loop.first %}, {% if loop.last %}and{% endif %}{% endif %}
  {% if slot == 'date' %}your check-in date{% elif slot == 'nights' %}the number of nights
  {% else %}the kind of room{% endif %}{% endfor %}.{% endif %}
help: >-
  {% if keypad %}{% include 'keys' %}{% else %}{% include 'whole_example' %}{% endif %}
  {% include 'always' %}
