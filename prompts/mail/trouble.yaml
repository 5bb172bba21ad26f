like: inbox
initial: >-
  {% if turn.unsure %}The connection broke, so I can't tell what happened to
  {% if turn.unsure > 1 %}{{ turn.unsure }} messages{% else %}the message{% endif %}.
  {% if turn.failed %}I couldn't change the other {{ turn.failed }}.{% endif %}
  {% elif turn.outcome == 'no_message' %}No message is open.
  {% if changes and number < count %}Say "next" for the next one.{% else %}Ask me to read one first.{% endif %}
  {% elif turn.outcome == 'which_one' %}You have {% include 'selection' %}
  Say "read" to go through them, and tell me at the right one.
  {% elif turn.outcome == 'unclear_exception' %}By its place, I can leave out only the newest or the oldest.
  {% elif turn.outcome == 'nothing_else' %}There's nothing else here.
  {% elif turn.outcome == 'none_of_those' %}None of those fits that, so I have changed nothing.
  {% elif turn.outcome == 'unknown_time' %}I can't work out what time you mean.
  Try one such as since noon, last week, or in November.
  {% elif turn.outcome == 'too_large' %}That message is too large for me to open.
  {% elif turn.outcome == 'no_folder' %}You have no such folder. I can't make one. Say "list my folders".
  {% elif turn.outcome == 'too_few' %}You have only {% include 'selection' %}
  {% elif turn.outcome == 'read-only' %}I can't do that here: this mailbox is read-only.
  {% elif turn.outcome == 'too_many' %}That message went to too many people for me to answer them all.
  {% elif turn.outcome in ('no_invitation', 'no_list') %}
  {% if message %}The message from {{ message.sender }}{% if topic %}, about {{ topic }},{% endif %}{% else %}That message{% endif %}
  has no {% if turn.outcome == 'no_list' %}way to unsubscribe{% else %}invitation that I can answer{% endif %}.
  {% if sample %}To try that, call the sample inbox named practice.{% endif %}
  {% elif turn.outcome == 'no_own_address' %}I can't answer it, because I don't know your address. Add an account for this mailbox.
  {% elif turn.outcome == 'unsubscribe_forged' %}That message failed your mail server's sender check, so I won't use its way to unsubscribe.
  {% elif turn.outcome == 'unsubscribe_by_hand' %}That message offers only a web page to unsubscribe on, which I can't use.
  {% elif turn.outcome == 'no_such_draft' %}You have no such draft. Say "list my drafts".
  {% elif turn.outcome == 'no_address' %}That message has no address to reply to.
  {% elif turn.outcome == 'setback' %}I have undone nothing.
  {% elif turn.outcome == 'nothing_to_undo' %}There's nothing to undo.
  {% elif turn.outcome == 'already_sent' %}That message has gone, and I can't take it back.
  {% elif turn.outcome == 'already_unsure' %}That message may have gone, and I can't take it back.
  {% elif turn.outcome == 'already_undone' %}That has been changed back already, so I left it alone.
  {% elif turn.outcome.startswith('already') %}{{ "They're" if turn.already > 1 else "It's" }}
    {% if turn.outcome == 'already_unflag' %}not flagged.
    {% elif turn.outcome == 'already_flag' %}already flagged.
    {% elif turn.outcome != 'already_there' %}already marked as {{ turn.outcome.split('_')[2] }}.
    {% elif turn.acted_on.folder|lower == 'inbox' %}already in your inbox.
    {% else %}already in the {{ turn.acted_on.folder }} folder.{% endif %}
  {% elif turn.outcome == 'all_spared' %}The marks have changed since I asked, so I left everything alone.
  {% elif turn.outcome == 'no_drafts' %}You have no drafts.
  {% elif turn.outcome == 'other_sender' %}The open message is from {{ message.sender }}.
  Ask me to read the one that you want to answer.
  {% elif turn.outcome == 'gone' %}That mail is no longer where it was, so I left it alone.
  {% elif turn.outcome == 'unreachable' %}I can't reach your mail server. Please try again in a moment.
  {% else %}That didn't work: your mailbox refused it.
  {% endif %}
  {% include 'news' %}
