initial: >-
  {% if booked %}
  Thank you. I have noted a {{ room }} for {{ nights|counted('night') }},
  from {{ check_in }}, to {{ check_out }}.
  {% elif gave_up == 'timeout' %}I can't hear you, so I'll hang up. Nothing is booked.
  {% elif gave_up %}I'm sorry, I can't understand you. Nothing is booked.
  {% else %}Nothing is booked.{% endif %}
  Goodbye.
