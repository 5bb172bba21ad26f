initial: >-
  {% include 'news' %}
  {% if keypad %}{% include 'read_subject.help' %}
  {% else %}Which subject?{% endif %}
help: >-
  {% if keypad %}{% include 'menu' %}
  {% else %}
  {% set word = example('subject') %}
  Say the subject, or a word from it{% if word %}, such as "{{ word }}"{% endif %}.
  To go back, say "cancel".
  {% endif %}
rejection:
  - >-
    {% include 'sorry' %} Say a word from the subject.
  - Sorry, I still didn't understand. {% include 'read_subject.help' %}
  - Sorry. There may be no mail on that subject. Say "summarize" to hear what you have.
timeout:
  - Say a word from the subject.
  - I didn't hear anything. {% include 'read_subject.help' %}
  - Are you still there? Say a word from the subject.
