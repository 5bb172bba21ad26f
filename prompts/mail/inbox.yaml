initial: >-
  {% if folder %}The {{ folder }} folder.{% elif turn.outcome == 'switched' %}{% if not account %}All accounts.{% elif initiative == 'mixed' %}Your {{ account }} account.{% endif %}
  {% else %}Back in your inbox.{% endif %}
  {% include 'news' %}
  {% if initiative != 'mixed' or folder %}{% include 'counts' %}{% endif %}
  {% if hint('read') %}{% include 'commands' %}{% endif %}
help: >-
  {% include 'general_help' %}
  {% include 'clearing' %}
  {% if folders|length > 1 and not keypad %}For other mail, say "list my folders".{% endif %}
  {% include 'always' %}
rejection:
  - >-
    {% include 'sorry' %} {% include 'guidance' %}
  - Sorry, I still didn't understand. {% include 'general_help' %}
  - Sorry. Try one word, such as "read" or "help". On a keypad, 1 reads, 2 summarizes and 0 helps.
timeout:
  - What would you like to do? {% include 'guidance' %}
  - I didn't hear anything. {% include 'general_help' %}
  - Are you still there? Say "help" or press 0 to hear what you can do, or say "goodbye".
