like: reading
initial: >-
  {% if part == 'recipients' %}{% set names = turn.addressees %}
    {% if not names %}It names no recipient.
    {% elif names|length == 1 %}It names only {{ names[0] }}.
    {% elif names|length > 8 %}It went to {{ names[:6]|join(', ') }}, and {{ names|length - 6 }} others.
    {% else %}It went to {{ names|listed }}.{% endif %}
  {% elif part != 'subject' %}It's from {{ message.sender }}. {% include 'warning' %}
  {% elif topic %}It's about {{ topic }}.
  {% else %}It has no subject.{% endif %}
  {% if turn.arrived %}{% include 'news' %}{% endif %}
