like: inbox
initial: >-
  {% if turn.outcome == 'gone' %}The message that you were hearing is
  {% else %}The messages that you had yet to hear are{% endif %} no longer {% include 'searched' %}.
  {% if selected %}For the one after it, say "next".{% endif %}
