like: inbox
initial: >-
  {% if turn.outcome == 'none_fits' %}I'm not sure which draft you mean.{% endif %}
  You have {% if has_older_drafts %}at least{% endif %} {{ draft_count|counted('draft') }}.
  {% for draft in drafts %}
  {% if draft_count > 1 %}Number {{ loop.index }},{% endif %} to {{ draft.name }}{% if draft.subject %}, about: {{ draft.subject }}{% else %}.{% endif %}
  {% endfor %}
  {% if draft_count > drafts|length %}For another, name the person that it is for.{% endif %}
  {% include 'news' %} {% include 'drafts.help' %}
help: >-
  {% if keypad %}Press a draft's number to open it.
  {% elif draft_count == 1 %}Say "open it", or "discard it".
  {% else %}Say "the first one" to open it, or "discard the first one".{% endif %}
