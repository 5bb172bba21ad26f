like: matches
initial: >-
  {% include 'selection' %} {% include 'news' %}
  {% if summary_by == 'both' %}
    {% set summary = by_sender %}
    {% for sender in summary.groups %}
      From {{ sender.name }}:
      {% with summary = sender.by_subject %}{% include 'subjects' %}{% endwith %}
    {% endfor %}
    {% if summary.others %}And {{ summary.others }} more from others.{% endif %}
  {% elif summary_by == 'sender' %}
    {% with summary = by_sender %}{% include 'senders' %}{% endwith %}
  {% else %}
    {% with summary = by_subject %}{% include 'subjects' %}{% endwith %}
  {% endif %}
  {% if guiding %}Say "read", or name a {{ summary_by|replace('both', 'sender') }}.{% endif %}
