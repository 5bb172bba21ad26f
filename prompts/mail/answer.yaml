like: found
initial: >-
  {% if turn.outcome == 'next_best' %}The next best.
  {% elif turn.outcome == 'answered' %}Yes.
  {% elif turn.outcome == 'wrote_since' %}Not as a reply, but you have written since.
  {% elif not match.is_sure %}I could not find a clear answer.{% if quote %} The closest:{% endif %}{% endif %}
  {% include 'warning' %}
  {% if turn.outcome == 'unanswered' %}
    {% if not turn.incomplete %}No.{% endif %} I find no reply to the message {% include 'match_writer' %}
    {% include 'match_day' %}{% if match_topic %}, about {{ match_topic }}{% endif %}.
  {% elif not quote %}There is a message {% include 'match_writer' %}{% if match_topic %}, about {{ match_topic }}{% endif %}.
  {% else %}
    {% if match.corrects %}In a later message{% endif %}
    {% if match.attachment %}{{ match.attachment }}, {% include 'match_writer' %} {% include 'match_day' %}, says:
    {% elif match.author %}{{ match.author }} wrote, in mail passed on {% include 'match_writer' %} {% include 'match_day' %}:
    {% elif match.unspoken %}Below a message {% include 'match_writer' %} {% include 'match_day' %}, it says:
    {% elif match.mine %}{% include 'match_day' %} you wrote{% if match.recipients %} to {{ match.recipients[0] }}{% endif %}:
    {% else %}{% include 'match_day' %}{{ ',' if sent }} {{ message.sender }} wrote:{% endif %}
    {{ quote }}
    {% if afterword %}But later {{ 'you' if match.afterword.mine else match.afterword.envelope.sender }} wrote: {{ afterword }}{% endif %}
  {% endif %}
  {% if turn.outcome == 'first_part' %}I found no answer to your second question there.{% endif %}
  {% if not match.mine %}{% include 'match_place' %}{% endif %} {% include 'incomplete' %} {% include 'news' %}
  {% if hint('read_again') and not answered_before and turn.outcome != 'unanswered' %}For the whole message, say "read it".{% endif %}
