like: inbox
initial: >-
  {% if turn.wanted.status %}You have no {{ 'opened' if turn.wanted.status == 'read' else turn.wanted.status }} messages
  {% elif turn.wanted %}You have nothing
  {% else %}There are no messages here{% endif %}
  {% with these = turn.wanted %}{% include 'details' %}{% endwith %}
  {% if folder %}in the {{ folder }} folder{% endif %}.
  {% include 'news' %}
