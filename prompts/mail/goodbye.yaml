initial: >-
  {% if woken %}{% elif gave_up == 'timeout' %}I can't hear you, so I'll hang up.
  {% elif gave_up %}I'm sorry, I can't understand you. Please try again later.{% endif %}
  {% include 'news' %} Goodbye.
