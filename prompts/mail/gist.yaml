like: reading
initial: >-
  {% include 'warning' %}
  {% if is_all_of_it %}It's short. {{ message.sender }} wrote: {{ gist }}
  {% else %}From the message by {{ message.sender }}: {{ gist }}
  All of it takes {% include 'duration' %}. {% if hint('read_again') %}To hear it, say "read it".{% endif %}{% endif %}
