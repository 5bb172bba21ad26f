like: matches
initial: >-
  {% if not (for_answers or passed) %}
    {% if not tally.total %}You have no unheard mail{% with these = turn.wanted %} {% include 'criteria' %}{% endwith %}.
    {% else %}{{ tally.total|counted('unheard message') }}{% with these = turn.wanted %} {% include 'criteria' %}{% endwith %}
      {% if tally.people < tally.total %}, {{ tally.people or 'none' }} from people{% endif %}.
      {% if overview == 'counts' %}{{ tally.notifications|counted('notification') }},
      and {{ tally.bulk or 'none' }} from newsletters and lists.{% endif %}
    {% endif %}
  {% endif %}
  {% if turn.incomplete %}I went through only the newest.{% endif %}
  {% if not turn.found %}I found nothing that {{ 'needs an answer' if for_answers else 'seems pressing' }}.
  {% else %}
    {% if not passed %}{{ turn.found }} {{ 'seems' if turn.found == 1 else 'seem' }} to {{ 'need an answer' if for_answers else 'matter' }}.{% endif %}
    {% if overview != 'counts' or passed %}
      {% for each in pressing %}
        {{ each.sender }} {{ 'asks' if each.asks else 'writes' }}
        {% if each.topic %}about {{ each.topic }}{% elif each.asks %}something{% endif %}
        {% if overview == 'quotes' %}. {{ each.words }}{% elif each.has_deadline %}, with a deadline.{% else %}.{% endif %}
      {% endfor %}
      {% if turn.found > passed + pressing|length %}And {{ turn.found - passed - pressing|length }} more.{% endif %}
    {% endif %}
    {% if hint('why') and not passed %}Say "read", or "why".{% endif %}
  {% endif %}
  {% include 'news' %}
