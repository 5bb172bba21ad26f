like: inbox
initial: >-
  {% include 'news' %}
  {% if turn.outcome == 'which' %}It came to your {{ message_account or account }} account.{% else %}
  {% for one in accounts %}
    {{ one.name|capitalize }}:
    {% if one.counts is none %}I can't reach it.
    {% else %}{{ one.counts.new }} new{% if one.counts.unread %}, {{ one.counts.unread }} unread{% endif %},
    and {{ one.counts.total|counted('message') }} in all.{% endif %}
  {% else %}
    You have one account here. {% include 'counts' %}
  {% endfor %}
  {% if account %}You are in your {{ account }} account.{% endif %}
  {% if guiding and accounts %}
    {% if account %}For all of them, say "all accounts".{% else %}To keep to one, say "switch to {{ accounts[0].name }}".{% endif %}
  {% endif %}
  {% endif %}
