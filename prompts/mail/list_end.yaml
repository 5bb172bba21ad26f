like: inbox
initial: >-
  {% if turn.outcome == 'start' %}There's no earlier message
  {% elif lacking != 0 %}So far I have fetched no more {{ selected.noun }}s
  {% else %}There are no more {{ selected.noun }}s{% endif %}
  {% if selected.handpicked %}among these{% else %}{% with these = selected %}{% include 'details' %}{% endwith %}{% endif %}. {% include 'news' %}
  {% if hint('inbox') %}Say "back to the inbox", or "goodbye".{% endif %}
