like: inbox
initial: >-
  {% if turn.outcome == 'no_account' %}This call has no {{ named_account }} account.{% endif %}
  {% for one in accounts %}
    {{ one.name|capitalize }}:
    {% if one.counts is none %}I can't reach it.
    {% else %}{{ one.counts.new }} new{% if one.counts.unread %}, {{ one.counts.unread }} unread{% endif %},
    and {{ one.counts.total|counted('message') }} in all.{% endif %}
  {% else %}
    You have one account here. {% include 'counts' %}
  {% endfor %}
  {% if account %}You are in your {{ account }} account.{% endif %}
  {% include 'news' %}
  {% if guiding and accounts %}
    {% if account %}For all of them, say "all accounts".{% else %}To keep to one, say "switch to {{ accounts[0].name }}".{% endif %}
  {% endif %}
