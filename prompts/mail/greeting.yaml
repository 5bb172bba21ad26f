like: inbox
initial: >-
  Hello, this is Elvis. {% include 'old_drafts' %}
  {% if initiative == 'mixed' %}How can I help with your mail?
  {% else %}{% include 'counts' %}
    {% if stopped_in_message %}To finish the message that you were hearing, say "go on".
    {% elif hint('read') %}{% include 'commands' %}{% endif %}
  {% endif %}
