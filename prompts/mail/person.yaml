initial: >-
  {% include 'unknown_account' %} {% include 'learnt' %}
  {% set writing = question.role in ('to', 'cc', 'bcc') %}
  {% if turn.outcome == 'unclear' and question.options|length < 2 %}Sorry, who is that? Say a name, or "cancel".
  {% elif question.options %}
    {% if turn.outcome == 'unclear' %}Sorry, I can't tell who that is.{% endif %}
    {% if question.suspect %}Careful: that message may be forged.{% endif %}
    {% if question.others %}I know {{ question.options|length + question.others }} who fit. Say more of the name.{% endif %}
    Do you mean {% for one in question.options %}
    {% if not loop.first %}, or{% endif %} {% with one = one %}{% include 'addressee' %}{% endwith %}
    {% endfor %}?
  {% elif turn.outcome == 'rejected' %}Then say the name, or spell the address.
  {% elif question.lacks_address %}I have only a number for {{ question.said }}. What's the e-mail address?
  {% elif question.said %}
    {% if question.role == 'add' %}What's the e-mail address of {{ question.said }}?
    {% else %}I don't know anyone called {{ question.said }}.
    {% if writing %}What's the e-mail address?{% else %}Who do you mean?{% endif %}{% endif %}
  {% elif question.nickname %}Who is your {{ question.nickname }}? Say a name or an address.
  {% elif writing %}Who is it for?
  {% elif question.role == 'add' %}Who shall I add? Say a name or an address.
  {% else %}Who do you mean?{% endif %}
help: >-
  {% if question.options|length == 1 %}Answer "yes" or "no", or say another name.
  {% elif question.options %}Say the full name, or "the first one", or "neither".
  {% else %}Say a name, or an address, such as kim at example dot com.
  You can spell it, in letters or with alpha, bravo, charlie.{% endif %}
  To drop the question, say "cancel".
rejection:
  - "{% include 'sorry' %} {% include 'person.help' %}"
  - Sorry, I still didn't understand. {% include 'person.help' %}
timeout:
  - "{% include 'person.initial' %}"
  - I didn't hear anything. {% include 'person.help' %}
  - Are you still there? {% include 'person.help' %}
