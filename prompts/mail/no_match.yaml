like: inbox
initial: >-
  {% if turn.wanted.status or turn.wanted.kind %}You have no {{ turn.wanted.noun }}s
  {% elif turn.wanted %}You have nothing
  {% else %}There are no messages here{% endif %}
  {% with these = turn.wanted %}{% include 'details' %}{% endwith %}
  {% if folder %}in the {{ folder }} folder{% endif %}.
  {% include 'news' %}
