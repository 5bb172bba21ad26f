like: matches
initial: >-
  {% if part == 'left' %}{% if lacking is none %}{{ 'at least' if count > number else 'so far I find' }}{% endif %} {{ (count + (lacking or 0) - number)|counted('more message') }}.
  {% elif selected and not whole_folder %}{{ 'In this list,' if selected.handpicked }} {% include 'selection' %}
  {% if also_new %}And {{ also_new }} new.{% endif %} {% include 'namesakes' %}
  {% elif counts.new or counts.unread %}{{ counts.total|counted('message') }} in all. {% include 'counts' %}
  {% else %}{% include 'counts' %}{% endif %}
  {% include 'news' %}
