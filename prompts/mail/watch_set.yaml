like: reading
help: "{% include 'watches.help' %}"
initial: >-
  {% set watch = turn.watches[0] if turn.watches else None %}
  {% if turn.outcome == 'whom' %}I don't know who you mean. Please ask again with the name.
  {% elif turn.outcome == 'too_many' %}I can't watch for any more. Please cancel an alert first.
  {% elif turn.outcome == 'already' %}I'm already watching for {% with watch = watch %}{% include 'watched' %}{% endwith %}.
  {% else %}I'll tell you when
    {% if watch.who %}{{ watch.who }} writes{% elif watch.strangers %}someone new writes
    {% elif watch.about %}mail comes{% else %}any new mail comes{% endif %}
    {% if watch.about %}about {{ watch.about }}{% endif %}.
    {% if sample %}In this sample inbox no mail comes, and that lasts only for this call.
    {% elif not watches_last %}I can't keep that after this call.
    {% elif hint('cancel_watch') %}To end that, say "stop watching".{% endif %}
  {% endif %}
