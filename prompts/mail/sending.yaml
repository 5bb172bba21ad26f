like: reading
initial: >-
  Sending to {{ reply.name }}{% if reply.copied %}, with a copy to {{ reply.copied }}{% endif %}.
  {% if sample %}This is a sample inbox, so nothing really leaves this machine.{% endif %}
  {% include 'news' %}
  You have ten seconds to {% if keypad %}press star, which stops it{% else %}undo{% endif %}.
help: "{% include 'done.help' %}"
rejection:
  - &undo_hint >-
    {% include 'sorry' %} {% if stoppable %}To stop the message, say "undo".
    {% elif guiding %}Say "next", or "help".{% endif %}
  - *undo_hint
  - Sorry. Try one word, such as "next" or "help". On a keypad, 6 is next, 5 repeats and 0 helps.
timeout:
  - What would you like to do? {% include 'guidance' %}
  - I didn't hear anything. {% include 'general_help' %}
  - Are you still there? Say "help" to hear what you can do, or "goodbye" to finish.
