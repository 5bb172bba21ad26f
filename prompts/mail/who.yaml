like: reading
initial: >-
  {% if part != 'subject' %}It's from {{ message.sender }}.
  {% elif topic %}It's about {{ topic }}.
  {% else %}It has no subject.{% endif %}
