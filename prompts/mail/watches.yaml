like: reading
initial: >-
  {% if turn.outcome == 'no_such' and turn.watches %}I have no such alert.{% endif %}
  {% if not turn.watches %}I'm not watching for anything.
  {% else %}
    {% if turn.outcome == 'cancelled' %}I've stopped{% else %}I'm{% endif %} watching for
    {% for one in turn.watches %}
    {% if not loop.first %}, {% if loop.last %}and{% endif %} for{% endif %} {% with watch = one %}{% include 'watched' %}{% endwith %}
    {% endfor %}.
    {% if turn.outcome == 'cancelled' and not (watches_last or sample) %}I can't keep that change after this call.{% endif %}
    {% if turn.outcome == 'which' %}Name the one to end, or say "cancel all alerts".{% endif %}
  {% endif %}
help: >-
  I can tell you when somebody writes, or when mail comes about something.
  {% if understands('cancel all alerts') %}You can say "tell me when new mail comes", "what are you watching for",
  "stop watching", or "cancel all alerts".{% endif %}
  To return to your mail, say "go on" or "back to the inbox".
