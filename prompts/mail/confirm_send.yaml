# The question comes last and never holds the word yes, so that no echo of it can be one.
# A yes counts only once `reply.text` has been heard.
initial: >-
  {% if turn.outcome == 'unclear' %}{% if can_send %}Answer "yes" or "no".{% endif %} {% include 'shall_i_send' %}
  {% elif turn.outcome == 'unmet' and is_heard %}{% include 'unmet_wishes' %} {% include 'shall_i_send' %}
  {% elif turn.outcome == 'left_out' and is_heard %}{% include 'mended' %} {% include 'shall_i_send' %}
  {% elif turn.outcome == 'all_or_nothing' %}That would take out the whole text, so I changed nothing.
  Tell me which words to delete, or say "start over".
  {% elif turn.outcome == 'ask_what' %}Tell me what to change, as in: change Monday to Friday. Or say "start over".
  {% elif turn.outcome.startswith('ask_') %}{% include 'about_the_draft' %} {% include 'shall_i_send' %}
  {% elif turn.outcome == 'spelt' %}{{ spelt_word }}
  To put it right, say the letters. {% if is_heard %}{% include 'shall_i_send' %}{% endif %}
  {% else %}
  {% if turn.found and topic and reply.kind == 'reply' %}That's the message about {{ topic }}.{% endif %}
  {% include 'news' %} {% include 'learnt' %} {% include 'mended' %}
  {% if turn.outcome == 'stopped' %}Stopped. It has not gone.
  {% elif turn.outcome == 'unheard' %}I must read it to you first.
  {% elif turn.outcome == 'added' and is_minor_change and not new_part and reply.kind != 'forward' %}It now reads:
  {% elif turn.outcome == 'respelt' %}{{ spelt_word }}{% endif %}
  {% if new_part and is_heard and taken_out %}I took out: {{ taken_out }}
  {% elif new_part %}{% if is_heard %}It ends:{% else %}The new part:{% endif %} {{ new_part }}
  {% else %}
  {% if turn.outcome == 'unsubscribe' %}To unsubscribe, I would write to {{ reply.name }}:
  {% elif not is_minor_change %}{% include 'envelope' %}{% endif %}
  {% if reply.kind in ('message', 'answer') and reply.subject and not (reply.repeats_subject or is_minor_change) %}Subject: {{ reply.subject }} Text:
  {% elif reply.kind == 'reply' and turn.outcome == 'retitled' %}Subject: {{ reply.subject }} Text:
  {% elif reply.kind == 'forward' and is_minor_change %}{{ 'Your note:' if reply.has_note else 'It has no note. About:' }}
  {% elif reply.kind == 'forward' %}About:
  {% if reply.has_note %}{{ reply.subject }} Your note:{% endif %}{% endif %}
  {{ reply.text }}
  {% endif %}
  {% include 'send_warnings' %}
  {% include 'shall_i_send' %}
  {% endif %}
help: >-
  {% if keypad %}Press {% if can_send %}1 to send it,{% endif %} 2 to keep it as a draft,
  3 to add more, or 7 to discard it.
  {% else %}
  {% if can_send %}Answer "yes" to send it, or "no" to keep it as a draft.
  {% else %}Say "save it" to keep it as a draft.{% endif %}
  You can also go on dictating, or say "scratch that", "read it back" or "discard".
  Or tell me to change one word to another, to spell a word, to change the subject, or to copy someone.
  {% if can_send %}{% include 'shall_i_send' %}{% endif %}
  {% endif %}
rejection:
  - "{% include 'wait_or_sorry' %} {% include 'shall_i_send' %}"
  - "{% include 'wait_or_sorry' %} {% include 'confirm_send.help' %}"
  - Sorry. On a keypad, press {% if can_send %}1 to send it, or{% endif %} 2 to keep it as a draft.
timeout:
  - "{% include 'shall_i_send' %}"
  - Take your time. {% include 'confirm_send.help' %}
  - I'm still here. If you hang up, I'll keep it as a draft.
