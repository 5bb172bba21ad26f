like: reading
initial: >-
  {% set file = attached.document %}
  {% if not attached.names %}This message has no attachment.
  {% elif not file %}
    {% if not attached.is_listing %}It has no such attachment.{% endif %}
    {{ attached.names|length|counted('attachment') }}: {{ attached.names[:8]|listed }}.
  {% elif file.obstacle %}I can't read {{ file.name }}:
    {% if file.obstacle == 'scan' %}it's a scan, with pictures of pages but no text.
    {% elif file.obstacle == 'locked' %}it's locked with a password.
    {% elif file.obstacle == 'too_large' %}it's too large or too complex.
    {% elif file.obstacle == 'damaged' %}the file is damaged.
    {% elif file.obstacle == 'empty' %}it has no text.
    {% elif file.obstacle == 'old_word' %}it's in Word's old format.
    {% else %}I read only PDF, Word and text files.{% endif %}
  {% else %}{{ file.name }}{% if seconds > 45 %}, which takes {% include 'duration' %}{% endif %}.
    {{ document }}
    {% if file.is_cut %}I can't read the rest.{% endif %}
  {% endif %}
  {% if file and attached.number < attached.names|length %}For the next attachment, say "next".{% endif %}
