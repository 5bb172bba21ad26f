like: ask
initial: >-
  {% include 'reaction' %} Please tell me
  {% for slot in missing %}{% if not loop.first %}, {% if loop.last %}and{% endif %}{% endif %}
  {% if slot == 'date' %}your check-in date{% elif slot == 'nights' %}the number of nights
  {% else %}the kind of room{% endif %}{% endfor %}.
help: "{% include 'whole_example' %} {% include 'always' %}"
