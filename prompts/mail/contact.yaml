like: inbox
initial: >-
  {% set who = turn.contact and (turn.contact.name or turn.contact.address) %}
  {% if turn.outcome == 'listed' %}
    {% if not contact_count %}You have no contacts yet.
    {% else %}You have {{ contact_count|counted('contact') }}{% if contact_count > contact_names|length %},
    among them{% else %}:{% endif %} {{ contact_names|listed }}.{% endif %}
  {% elif turn.outcome == 'restored' %}Undone: your contacts are as they were.
  {% elif turn.outcome == 'forgot' %}
    {% if turn.nickname %}I've forgotten who your {{ turn.nickname }} is.{% else %}I've forgotten {{ who }}.{% endif %}
    {% if hint('undo') %}To take that back, say "undo".{% endif %}
  {% elif turn.outcome == 'add' %}{% include 'learnt' %}
  {% else %}
    {% set known = card %}
    {% include 'learnt' %}
    {% if known.mention %}{{ who }} wrote: {{ known.mention }}
    {% elif turn.outcome == 'number' and not known.numbers %}I have no number for {{ who }}.{% endif %}
    {% if known.addresses and not (turn.outcome == 'number' and (known.numbers or known.mention)) %}
    {{ who }} is at {{ known.addresses|listed }}.{% endif %}
    {% if known.numbers %}The number of {{ who }}{% if known.from_signature %}, from a signature{% endif %}:
    {{ known.numbers }}{% endif %}
  {% endif %}
  {% if sample and turn.outcome in ('add', 'forgot') %}In this sample inbox, that lasts only for this call.{% endif %}
  {% include 'news' %}
