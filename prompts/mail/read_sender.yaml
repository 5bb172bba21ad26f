initial: >-
  {% include 'news' %}
  {% if keypad %}{% include 'read_sender.help' %}
  {% else %}Which sender?{% endif %}
help: >-
  {% if keypad %}{% include 'menu' %}
  {% else %}
  {% set name = example('sender') %}
  Say a first name, a last name, or both{% if name %}, such as "{{ name }}"{% endif %}.
  {% if counts.total %}You have mail from {{ by_sender.groups|map(attribute='name')|listed }}
  {% if by_sender.others %}, among others{% endif %}.{% endif %}
  To go back, say "cancel".
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} Whose messages would you like?
  - Sorry, I still didn't understand. {% include 'read_sender.help' %}
  - Sorry. There may be no mail from that person. Say "summarize" to hear who wrote.
timeout:
  - Whose messages would you like?
  - I didn't hear anything. {% include 'read_sender.help' %}
  - Are you still there? Whose messages would you like?
