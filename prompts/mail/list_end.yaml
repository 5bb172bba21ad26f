like: inbox
initial: >-
  {% if turn.outcome == 'start' %}There's no earlier message
  {% else %}There are no more {{ selected.status or '' }} messages{% endif %}
  {% with these = selected %}{% include 'details' %}{% endwith %}. {% include 'news' %}
  {% if guiding %}Say "back to the inbox", or "goodbye".{% endif %}
