like: matches
initial: >-
  {% set summary = by_subject if summary_by == 'subject' else by_sender %}
  {% if not page %}{% include 'selection' %} {% include 'so_far' %}{% endif %}
  {% if not summary.groups %}That's all of them.
  {% elif summary_by == 'both' %}
    {% for sender in summary.groups %}
      From {{ sender.name }}:
      {% with summary = sender.by_subject %}{% include 'subjects' %}{% endwith %}
    {% endfor %}
    {% if summary.others %}And {{ summary.others }} more from others.{% endif %}
  {% elif summary_by == 'sender' %}
    {% include 'senders' %}
  {% else %}
    {% include 'subjects' %}
  {% endif %}
  {% if not page %}{% include 'namesakes' %}{% endif %} {% include 'news' %}
  {% if hint('read') and not (changes or page) %}
    {% if summary.others %}Say "more", "read", or name a {{ summary_by|replace('both', 'sender') }}.
      {% if writable and bulk_sender and not selected.sender %}To clear some, say {% include 'clearing_example' %}.{% endif %}
    {% else %}Say "read", or name a {{ summary_by|replace('both', 'sender') }}.{% endif %}
  {% endif %}
