# Wording that the states share. Whatever stands in "quotes" is something for the caller to say,
# and a test checks that it is understood.

stopped: Take your time.
faster: Faster.
slower: Slower.
nothing_further: That's all.
misheard: Sorry, I misheard.

# An answer's first sentence holds nothing that the caller chose, so it is synthesised ahead.
reaction: >-
  {% if problems %}{% include 'problem' %}
  {% elif corrected %}All right.{% elif not opening %}Thank you.{% endif %}

problem: >-
  Sorry.
  {% if 'past' in problems %}That date has passed.
  {% elif 'no_such_date' in problems %}There is no such date.
  {% elif 'wrong_weekday' in problems %}That date falls on another day of the week.
  {% elif 'too_far' in problems %}I can only book two years ahead.
  {% elif 'no_arrival' in problems %}I need your check-in date first.{% endif %}
  {% if 'length' in problems %}I can book from 1 to {{ max_nights }} nights.{% endif %}

question: >-
  {% if asking == 'date' %}What day will you check in?
  {% elif asking == 'nights' %}How many nights will you stay?
  {% else %}What kind of room would you like?{% endif %}

example: >-
  {% if asking == 'date' %}Say a date, such as "next Friday" or "the third of March".
  {% elif asking == 'nights' %}Say a number, such as "three nights".
  {% else %}Say "single", "double", "twin", "family" or "suite".{% endif %}

whole_example: You can say, for example, "a double room for three nights from next Friday".

value: >-
  {% if confirming == 'date' %}checking in on {{ check_in }}
  {% elif confirming == 'nights' %}{{ nights|counted('night') }}
  {% else %}a {{ room }}{% endif %}

check: "{% include 'value' %}, is that right?"

value_and_question: "{% include 'value' %}. {% include 'question' %}"

always: At any time, you can say "change the date", "start over" or "goodbye".
