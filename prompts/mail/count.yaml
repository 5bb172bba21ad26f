like: matches
initial: >-
  {% if part == 'left' %}{% if lacking is none %}at least{% endif %} {{ (count + (lacking or 0) - number)|counted('more message') }}.
  {% elif selected %}{% include 'selection' %} {% include 'namesakes' %}
  {% elif counts.new or counts.unread %}{{ counts.total|counted('message') }} in all. {% include 'counts' %}
  {% else %}{% include 'counts' %}{% endif %}
  {% include 'news' %}
