like: inbox
initial: >-
  {% set lead = 'So far I find' if may_have_missed or left_out else 'You have' %}
  {% if guessed_sender %}I didn't understand which mail you mean, so I have done nothing. Please put it another way.
  {% else %}
  {% if sought.status or sought.kind %}{{ lead }} no {{ sought.noun }}s
  {% elif turn.wanted %}{{ lead }} nothing
  {% else %}There are no messages{% endif %}
  {% if unknown_sender %}from anyone of that name{% endif %}
  {% with these = sought %}{% include 'details' %}{% endwith %}
  {% if turn.wanted.subject and not sought.subject %}with those words in the subject{% endif %}
  {% if unknown_sender or turn.wanted.subject != sought.subject %},{% endif %}
  {% if not sought.folder %}{% include 'searched' %}{% endif %}.
  {% if may_have_missed %}I'm still fetching older mail.{% endif %} {% include 'left_out_accounts' %}
  {% if partial %}Your mail server shows me only the newest messages.{% endif %}
  {% if turn.instead %}
    {% set found = turn.instead.messages|length %}
    But you have {{ found|counted(turn.instead.filter.noun) }}
    {% with these = turn.instead.filter %}{% include 'details' %}{% endwith %}.
    {% if guiding and selected == turn.instead.filter %}To hear {{ 'it' if found == 1 else 'them' }}, say "read".{% endif %}
  {% endif %}
  {% endif %}
  {% include 'news' %}
