like: reading
initial: >-
  {% if turn.found == 1 %}{{ 'I found only this message' if turn.incomplete else 'This message stands alone' }}.
  {% elif turn.found %}{{ turn.found }} messages{% if topic %} about {{ topic }}{% endif %}.
    {% if turn.index %}I'll start after the first {% if turn.index > 1 %}{{ turn.index }}{% endif %}.{% endif %}
  {% endif %}
  {% for each in parts %}
    {% with message = each.envelope, usual_address = each.usual_address %}
    {% include 'warning' %} {{ 'You' if each.mine else message.sender }} wrote:
    {% endwith %}
    {{ each.text }}
  {% endfor %}
  {% if parts_left %}For the other {{ parts_left }}, say "next".{% else %}That's the end of the conversation.{% endif %}
  {% include 'incomplete' %}
help: >-
  {% if keypad %}{% include 'keys' %}{% else %}
  Say "next" to skip a message, or "read the conversation from the start".
  {% if writable %}Here, "archive", "delete" and "flag" mean the whole conversation.{% endif %}
  To leave, say "back to the inbox".
  {% endif %}
