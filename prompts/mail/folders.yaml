like: inbox
initial: >-
  {% if folders|length == 1 %}This mailbox has no other folders.
  {% else %}Which folder? You have {{ folders[:8]|listed }}{% if folders|length > 8 %},
  among others{% endif %}.{% endif %}
help: Say a folder's name, or "back to the inbox".
