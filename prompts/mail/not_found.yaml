like: inbox
initial: >-
  {% if turn.outcome == 'leaving' and stoppable %}Your {{ stoppable.kind }} to {{ stoppable.name }} is about to go. {{ leaving }}
  {% else %}
  I could not find {{ 'any ' ~ turn.outcome if turn.outcome in ('attachment', 'invitation') else 'that' }} in
  {% if turn.outcome == 'attachments' %}the attachments.
  {% elif turn.searched|length == 1 %}the {{ turn.searched[0] }} folder.
  {% elif account %}your {{ account }} account.
  {% else %}your mail.{% endif %}
  {% endif %}
  {% include 'incomplete' %}
  {% if skipped_places and turn.outcome != 'attachments' %}Shall I look in {{ skipped_places|listed }}?{% endif %}
  {% include 'news' %}
