like: reading
initial: >-
  It takes {% include 'duration' %} to hear.
  {% if seconds > 45 and hint('gist') %}For less, say "the gist".{% endif %}
