# Said unprompted, perhaps in a room with others in it, so it holds only what was asked for.
like: reading
initial: >-
  {% for alert in alerts %}
    {% if alert.doubtful %}Mail has come in the name of {{ alert.who }}
    {% elif alert.who or alert.strangers %}{{ alert.who or 'someone new' }} has written
      {% if alert.count > 1 %}{{ alert.count }} messages{% endif %}
    {% elif alert.count > 1 %}{{ alert.count }} new messages have come
    {% else %}A new message has come{% endif %}
    {% if alert.about %}about {{ alert.about }}{% endif %}
    {% if alert.doubtful %}, but I can't be sure who sent it{% endif %}.
  {% endfor %}
  {% if hint('read_again') and not woken %}To hear it, say "read it".{% endif %}
help: >-
  To hear the mail that has come, say "read it". To return to where you were, say "go on".
  {% if understands('stop watching') %}To end the alert, say "stop watching".{% endif %}
timeout:
  - What would you like to do? {% if guiding %}Say "read it", or "help".{% endif %}
  - I didn't hear anything. You can say "read it", or "back to the inbox".
  - Are you still there? Say "help" to hear what you can do, or "goodbye" to finish.
