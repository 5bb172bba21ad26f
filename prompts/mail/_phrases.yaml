# Wording that the states share. Whatever stands in "quotes" is something for the caller to say,
# and a test checks that it is understood.

stopped: >-
  {% if taking_down %}Take your time. Say "go on" when you're ready.
  {% else %}Stopped. {% if hint('go_on') %}Say "go on" when you're ready.{% endif %}{% endif %}
faster: Faster.
slower: Slower.
nothing_further: That's the end.
misheard: Sorry, I misheard. Please say it again.

news: >-
  {% if absent_sender %}I found nobody called {{ absent_sender }} in this folder.{% endif %}
  {% if unmarked %}I couldn't mark the last message as read.{% endif %}
  {% if turn.arrived|length == 1 %}A new message has come from {{ turn.arrived[0].sender }}.
  {% elif turn.arrived %}{{ turn.arrived|length }} new messages have come.{% endif %}

# What has failed since the last prompt. It opens `news`, whoever wrote that.
before_news: >-
  {% if turn.outcome.startswith(('undo', 'restored')) and stoppable %}
  To stop your {{ stoppable.kind }} to {{ stoppable.name }} too, say "undo" again.{% endif %}
  {% for draft in undelivered %}
  {% if draft.may_have_gone %}The connection broke, so I can't tell whether your {{ draft.kind }} to {{ draft.name }} went out.
  I kept it as a draft, and won't send it again unless you ask.
  {% else %}I couldn't send your {{ draft.kind }} to {{ draft.name }}, so I kept it as a draft.{% endif %}
  {% endfor %}
  {% if turn.draft_kept and not undelivered %}Saved as a draft.{% endif %}
  {% if turn.draft_unsaved %}I couldn't save your draft. I'll try again when the call ends.{% endif %}
  {% include 'unknown_account' %} {% include 'setbacks' %} {% include 'outages' %}

setbacks: >-
  {% for one in turn.setbacks[:3] %}
    {% set message = 'the message from ' ~ one.sender %}
    {% set words = one.action.split('_') %}
    {% set act = words[0] ~ ' ' ~ message ~ (' as ' ~ words[1] if words|length > 1 else '') %}
    {% if not one.in_this_call %}In your last call,{% endif %}
    {% if one.fate == 'already' %}There was no need to {{ act }}: another program had done so.
    {% elif one.fate == 'unsure' %}I lost the connection, so I can't tell whether I managed to {{ act }}.
    {% else %}I couldn't {{ act }}
      {%- if one.fate == 'gone' %}: it was no longer there
      {%- elif one.trouble == 'unreachable' %}: the connection broke
      {%- elif one.trouble %}: your mailbox refused it{% endif %}.
    {% endif %}
  {% endfor %}
  {% if turn.setbacks|length > 3 %}{{ (turn.setbacks|length - 3)|counted('more change') }} went wrong too.{% endif %}

outages: >-
  {% for one in turn.outages %}
    {% set name = say_account(one.account) %}
    {% if one.trouble != 'unreachable' %}Your {{ name ~ ' account' if name else 'mail server' }} won't let me in. Its password or its settings may have changed.
    {% elif name or turn.outcome != 'unreachable' %}I can't reach your {{ name ~ ' account' if name else 'mail server' }}. I'll keep trying.{% endif %}
  {% endfor %}
  {% for one in turn.restored %}
    I can reach your {{ say_account(one.account) ~ ' account' if say_account(one.account) else 'mail server' }} again.
  {% endfor %}

unknown_account: >-
  {% if turn.unknown_account %}This call has no {{ named_account }} account.{% endif %}

in_account: "{% if account %}in your {{ account }} account{% endif %}"

left_out_accounts: >-
  {% if left_out %}That leaves out your {{ left_out|listed }} {{ 'accounts' if left_out|length > 1 else 'account' }}.{% endif %}

# A distant folder is listed by steps.
so_far: >-
  {% if lacking %}I have fetched {{ count }} of them so far.
  {% elif lacking is none %}I'm still fetching older mail.{% endif %}

# Takes `watch`.
watched: >-
  {% if watch.who %}mail from {{ watch.who }}{% elif watch.strangers %}mail from someone new
  {% elif watch.about %}mail{% else %}any new mail{% endif %}
  {% if watch.about %}about {{ watch.about }}{% endif %}

counts: >-
  {% if account and account in left_out %}I can't reach your {{ account }} account.
  {% else %}{% include 'reachable_counts' %} {% include 'left_out_accounts' %}{% endif %}

reachable_counts: >-
  {% if account %}In your {{ account }} account:{% endif %}
  {% if not counts.total %}{% if folder %}It{% else %}Your inbox{% endif %} is empty.
  {% elif counts.new or counts.unread %}
  You have {{ counts.new|counted('new message') }}{% if counts.unread %},
  and {{ counts.unread|counted('unread message') }}{% endif %}.
  {% else %}You have no new or unread mail, and {{ counts.total|counted('message') }} in all.
  {% endif %}

# Takes `these`, a filter.
details: >-
  {% include 'criteria' %}
  {% if these.gathered in ('attachment', 'invitation') %}with an {{ these.gathered }}{% endif %}
  {% if these.folder %}in the {{ these.folder }} folder{% endif %}
  {% for spared in these.without %}, leaving out
  {% with these = spared %}{{ 'any' if these.noun == 'message' else these.noun ~ 's' }} {% include 'criteria' %}{% endwith %}{% endfor %}

criteria: >-
  {% if these.sender %}from {{ these.sender }}{% endif %}
  {% if these.kind == 'person' and not these.sender %}from people{% endif %}
  {% if these.subject %}about {{ these.subject }}{% endif %}
  {% if these.day %}from {{ these.day }}{% endif %}
  {{ these.since or '' }} {{ these.until or '' }}
  {% if these.age %}older than {{ these.age|int|counted('day') }}{% endif %}

selection: >-
  {% if lacking is none %}{{ 'at least' if count else 'so far I find' }}{% endif %}
  {{ (count + (lacking or 0))|counted(selected.noun) }}
  {% with these = selected %}{% include 'details' %}{% endwith %} {% include 'in_account' %}.
  {% include 'left_out_accounts' %}

selected_messages: >-
  {{ count|counted(selected.noun) }}
  {% with these = selected %}{% include 'details' %}{% endwith %}

# What the matches are. All three read strategies begin with it.
overview: >-
  {% include 'selection' %} {% include 'so_far' %}
  {% if only_sender %}
    {% if only_sender != selected.sender %}{% if count > 1 %}All from{% else %}From{% endif %} {{ only_sender }}.{% endif %}
    {% if count == 1 and by_subject.groups[0].name %}About {{ by_subject.groups[0].name }}.
    {% else %}{% with summary = by_subject %}{% include 'subjects' %}{% endwith %}{% endif %}
  {% elif count %}{% with summary = by_sender %}{% include 'senders' %}{% endwith %}{% endif %}
  {% include 'namesakes' %}

namesakes: >-
  {% if namesakes %}
  Apart from that, {{ namesakes|counted('message') }} in that name came from another address.
  {% if guiding and understands('read the other address') %}To hear {{ 'it' if namesakes == 1 else 'them' }},
  say "read the other address".{% endif %}
  {% endif %}

# Whatever should make the caller doubt who wrote the open message.
warning: >-
  {% if usual_address %}
  Careful: it comes from another address, {{ message.address }}. The usual one is {{ usual_address }}.
  {% endif %}
  {% if message.failed_check %}
  {% if not usual_address %}Careful:{% endif %} it failed your mail server's sender check, so it may be forged.
  {% endif %}

# The folders in which a search found nothing.
searched: >-
  {% set names = turn.searched or [folder or 'inbox'] %}
  in {% for name in names[:4] %}
  {% if loop.last and not loop.first and names|length <= 4 %}or{% elif not loop.first %},{% endif %}
  {% if name|lower == 'inbox' %}your inbox{% elif names|length > 2 %}{{ name }}{% else %}the {{ name }} folder{% endif %}
  {% endfor %}{% if names|length > 4 %}, or {{ (names|length - 4)|counted('other folder') }}{% endif %}
  {% include 'in_account' %}

# What an act or its undoing did not change.
shortfall: >-
  {% if turn.spared %}I left {{ turn.spared }} whose marks have changed since I asked.{% endif %}
  {% if turn.already %}{{ turn.already }} needed no change.{% endif %}
  {% if turn.gone %}{{ turn.gone }} had already gone.{% endif %}
  {% if turn.failed %}I couldn't change the other {{ turn.failed }}:
  {% if turn.trouble == 'unreachable' %}I can't reach your mail server.{% else %}your mailbox refused it.{% endif %}{% endif %}
  {% if turn.unsure %}I can't tell what happened to {{ turn.unsure }} more, because the connection broke.{% endif %}

old_drafts: >-
  {% for draft in old_drafts[:3] %}
  {% if draft.may_have_gone %}Your {{ draft.kind }} to {{ draft.name }} may have gone out in your last call, but I can't be sure.
  {% else %}You have an unsent draft to {{ draft.name }}.{% endif %}
  {% endfor %}
  {% if old_drafts|length > 3 %}There {{ 'is' if old_drafts|length == 4 else 'are' }} {{ old_drafts|length - 3 }} more.{% endif %}
  {% if old_drafts %}To hear {{ 'it' if old_drafts|length == 1 else 'one' }},
  say {% if understands('open my draft') %}"open my draft"{% else %}"reply"{% endif %}.{% endif %}

batch_pronoun: "{% if count == 1 %}it{% else %}them{% endif %}"

batch_list: >-
  {% with summary = by_subject if only_sender else by_sender %}
    {% if not summary.groups %}That's all of them.
    {% elif only_sender %}{% include 'subjects' %}{% else %}{% include 'senders' %}{% endif %}
    {% if summary.others and understands('more') %}For the rest, {% if keypad %}press pound{% else %}say "more"{% endif %}.{% endif %}
  {% endwith %}

batch_question: >-
  {% if batch_is_short %}I'm still fetching older mail, so this takes in only what I have so far.{% endif %}
  {% include 'left_out_accounts' %}
  {% for idle in batch.idle_exceptions %}
    {% if selected %}Among these, you{% else %}You{% endif %}
    have no {{ idle.noun }}s {% with these = idle %}{% include 'details' %}{% endwith %}.
  {% endfor %}
  {% for spared in batch.exceptions %}
    {% if loop.first %}That leaves out{% else %}, and{% endif %}
    your {{ spared.noun }}s {% with these = spared %}{% include 'details' %}{% endwith %}{% if loop.last %}.{% endif %}
  {% endfor %}
  {% if batch.spared_end %}That leaves out the {{ batch.spared_end }} {{ 'one' if ' ' not in batch.spared_end }}.{% endif %}
  {% for name, number in batch_elsewhere %}
    {% if count == 1 %}It is{% else %}{{ number }} of them {{ 'is' if number == 1 else 'are' }}{% endif %}
    in {% if name|lower == 'inbox' %}your inbox{% else %}the {{ name }} folder{% endif %}.
  {% endfor %}
  {{ batch.act.split('_')[0]|capitalize }}
  {% if count == 1 %}
    {% set about = by_subject.groups[0].name %}
    the message from {{ batch.senders[0] }}{% if about %}, about {{ about }}{% endif %}
  {% else %}
    {% if batch.which %}the {{ batch.which }}{% elif not selected %}all{% endif %}
    {% include 'selected_messages' %}
    {% if not selected %}in {% if folder %}the {{ folder }} folder{% else %}your inbox{% endif %}
    {% elif not selected.sender %},
      {# A kind of mail is ELVIS's own judgement, so the caller hears whom it takes in. #}
      from {% if batch.senders|length <= (6 if selected.kind else 3) %}{{ batch.senders|listed }}
      {% elif selected.kind %}{{ batch.senders[:5]|join(', ') }}, and {{ batch.senders|length - 5 }} other senders
      {% else %}{{ batch.senders|length }} senders{% endif %}
    {% endif %}
    {% if batch.flagged and batch.act in ('delete', 'archive', 'move') and selected.status != 'flagged' %},
      {{ batch.flagged }} of them flagged{% endif %}
  {% endif %}
  {% include 'in_account' %}
  {% if batch.folder %}, to the {{ batch.folder }} folder
  {% elif batch.act.startswith('mark') %}as {{ batch.act.split('_')[1] }}{% endif %}?

# Both take `summary`.
senders: >-
  {% for group in summary.groups %}
  {% if not loop.first %},{% endif %} {% if loop.last and not loop.first and not summary.others %}and{% endif %}
  {{ group.count }} from {{ group.name }}
  {% endfor %}{% if summary.others %}, and {{ summary.others }} from others{% endif %}.

subjects: >-
  {% for group in summary.groups %}
  {% if not loop.first %},{% endif %} {% if loop.last and not loop.first and not summary.others %}and{% endif %}
  {{ group.count }} {% if group.name %}about {{ group.name }}{% else %}with no subject{% endif %}
  {% endfor %}{% if summary.others %}, and {{ summary.others }} more{% endif %}.

wait_or_sorry: >-
  {% if spoke_too_soon %}Please answer once I have finished.{% else %}{% include 'sorry' %}{% endif %}

# Takes `one`, a recipient or a contact.
addressee: >-
  {{ one.name }}{% if one.address %}, at {{ one.address }}{% endif %}{% if one.letters %}, spelt {{ one.letters }}{% endif %}

# Takes `people`. Of very many, all are named only when the caller asks.
addressees: >-
  {% set most = people|length if turn.outcome == 'whole' or people|length <= 12 else 8 %}
  {% for one in people[:most] %}
  {% if not loop.first %},{% endif %} {% if loop.last and not loop.first and most == people|length %}and{% endif %}
  {% with one = one %}{% include 'addressee' %}{% endwith %}
  {% endfor %}{% if most < people|length %}, and {{ people|length - most }} others{% endif %}

envelope: >-
  {% if sending_account %}From your {{ sending_account }} account.{% endif %}
  Your {{ reply.kind }} {% if reply.to %}to {% with people = reply.to %}{% include 'addressees' %}{% endwith %}{% endif %}
  {% if reply.cc %}, with a copy to {% with people = reply.cc %}{% include 'addressees' %}{% endwith %}{% endif %}
  {% if reply.bcc %}, with a blind copy to {% with people = reply.bcc %}{% include 'addressees' %}{% endwith %}{% endif %}
  {% if reply.attachments %}, with {{ reply.attachments|counted('attachment') }}{% endif %}.

unmet_wishes: >-
  {% if 'later' in unmet %}I can't send it later, only now. To keep it, say "save it".{% endif %}
  {% if 'manner' in unmet %}I can't change attachments, or how it is sent.{% endif %}
  {% if 'style' in unmet and turn.outcome == 'unmet' %}I can't reword it. You can say "start over".{% endif %}

send_warnings: >-
  {% include 'unmet_wishes' %}
  {% if reply.shows_original and not is_minor_change %}It quotes the message that you are answering, about: {{ reply.subject }}{% endif %}
  {% if answers_suspect %}Careful: the message that you are answering may be forged.{% endif %}
  {% if reply.unattended %}Careful: {{ reply.unattended[:3]|listed }} takes no replies, so nobody may read this.{% endif %}
  {% if to_list %}Careful: it goes to a whole mailing list.{% endif %}
  {% if reply.crowd %}Careful: it goes to {{ reply.crowd }} people.
  {% if reply.crowd > 12 and turn.outcome != 'whole' %}To hear them all, say "read it back".{% endif %}{% endif %}
  {% if reply.may_have_gone %}It may have gone out already.{% endif %}

mended: >-
  {% if turn.dropped_doubt %}I left out the words that I asked about.{% endif %}
  {% if turn.outcome == 'no_account' %}So I changed nothing.
  {% elif turn.outcome == 'account_down' %}I can't reach your {{ named_account }} account, so I changed nothing.
  {% elif turn.outcome == 'mended' %}Changed.
  {% elif turn.outcome == 'mended_last' %}Changed, the last of several.
  {% elif turn.outcome == 'mended_back' %}Changed back.
  {% elif turn.outcome == 'rewritten' %}I replaced the whole text.
  {% elif turn.outcome == 'redirected' %}It's now a new message, with nothing of the one that you were answering.
  {% elif turn.outcome == 'nothing_to_scratch' %}There's nothing to take back.
  {% elif turn.outcome == 'left_out' %}I left that out.{% endif %}

about_the_draft: >-
  {% if turn.outcome == 'ask_recipients' %}{% include 'envelope' %}
  {% elif turn.outcome == 'ask_sent' %}{{ 'It may have gone out already.' if reply.may_have_gone else 'It has not gone.' }}
  {% elif turn.outcome == 'ask_subject' %}{% if reply.subject %}The subject is: {{ reply.subject }}{% else %}It has no subject.{% endif %}
  {% elif not reply.attachments %}Nothing is attached.
  {% else %}It has {{ reply.attachments|counted('attachment') }}. {{ attached_files }}{% endif %}

learnt: >-
  {% if turn.learnt and turn.nickname %}I'll remember that your {{ turn.nickname }} is {{ turn.learnt.name or turn.learnt.address }}.
  {% elif turn.learnt %}I saved {{ turn.learnt.name or turn.learnt.address }} in your contacts{% if turn.learnt.name and turn.learnt.address %},
  at {{ turn.learnt.address }}{% endif %}.{% endif %}

shall_i_send: >-
  {% if can_send %}Shall I send it{% if reply.may_have_gone %} again{% endif %}?{% else %}Say "save it", "add more" or "discard".{% endif %}

commands: You can say "read", "summarize" or "help".

guidance: "{% if guiding %}{% include 'commands' %}{% endif %}"

request_example: >-
  {% set name = example('sender', 'read my messages from') %}
  {% if name %}"read my messages from {{ name }}"{% else %}"read the latest one"{% endif %}

keys: >-
  Press 1 to read, or 2 to summarize. 4 is previous, 5 repeats, 6 is next, and pound goes on.
  {% if writable %}3 flags, 7 deletes, and 8 archives.{% endif %} Star {{ 'undoes' if key_does('*') == 'undo' else 'goes back' }}, and 9 hangs up.

menu: >-
  {% for name in menu %}For {{ name }}, press {{ loop.index }}. {% endfor %} Star goes back.

sorry: "{% if keypad %}That key does nothing here. Press 0 for help.{% else %}Sorry, I didn't understand.{% endif %}"

general_help: >-
  {% if keypad %}{% include 'keys' %}
  {% elif initiative == 'system' %}
  Say "read" to choose messages to hear, or "summarize" for an overview.
  {% else %}
  You can say things like {% include 'request_example' %}, "read my new messages",
  or "summarize my mail".
  {% if understands("what's important") %}You can also ask "what's important", describe a message,
  or ask a question that your mail answers.{% endif %}
  {% endif %}

always: >-
  {% if not keypad %}At any time, you can say "repeat", "slower", "cancel" or "goodbye".{% endif %}

clearing_example: >-
  {% set name = bulk_sender if not selected.sender else '' %}
  {% if name and understands('delete all from ' ~ name) %}"delete all from {{ name }}"{% else %}"archive them all"{% endif %}

clearing: >-
  {% if writable and count > 1 and not keypad %}
  To clear many at once, say {% include 'clearing_example' %} or "mark them all as read".
  {% endif %}

acts: >-
  {% if writable %}You can also say "flag", "mark unread", "archive", "delete" or "undo".{% endif %}
  To answer, say "reply".{% if understanding == 'open' %} You can also forward it, or write to somebody.{% endif %}

# Search. These tell of `match`, which is the open message.
match_day: >-
  {% if not sent %}{% elif sent.days_ago == 0 %}today{% elif sent.days_ago == 1 %}yesterday
  {% elif 1 < sent.days_ago < 7 %}on {{ sent.weekday }}{% else %}on {{ sent.date }}{% endif %}

match_writer: >-
  {% if match.mine %}from you{% if match.recipients %} to {{ match.recipients[0] }}{% endif %}
  {% else %}from {{ message.sender }}{% endif %}

match_place: >-
  {% if match_folder %}It's in {% if match_folder|lower == 'inbox' %}your inbox{% else %}the {{ match_folder }} folder{% endif %}.{% endif %}

duration: >-
  about {% if seconds < 55 %}{{ [(seconds / 5)|round|int, 1]|max * 5 }} seconds
  {% else %}{{ (seconds / 60)|round|int|counted('minute') }}{% endif %}

incomplete: >-
  {% if turn.outcome == 'attachments' %}
    {% if turn.failed %}There {{ 'is' if turn.failed == 1 else 'are' }} {{ turn.failed|counted('attachment') }} that I can't read.{% endif %}
    {% if turn.incomplete %}I didn't get through all your attachments.{% endif %}
  {% elif turn.incomplete %}I haven't been through all your mail, so I may have missed something.{% endif %}

# Open wording. These take `intent` and its slots, `meant`.
declined: >-
  {% if meant['mood'] == 'negation' %}All right.
  {% if changes %}To take back the last change, say "undo".{% endif %}
  {% elif meant['mood'] == 'thanks' %}What next?
  {% elif meant['mood'] == 'whom' %}I don't know who you mean. Please ask again with the name.
  {% elif meant['mood'] == 'which' %}I don't know which you mean. Name its sender or subject, or say "next".
  {% elif meant['mood'] == 'no_other' %}I find no other message from {{ message.sender }} in this folder.
  {% elif meant['mood'] == 'folder' %}I can't make folders.
  {% elif meant['mood'] == 'later' %}I can't do that later, only now.
  {% elif meant['mood'] == 'unclear' %}I didn't follow the part: {{ meant['words'] }}. Please put it another way.
  {% elif meant['mood'] == 'unanswered' %}I could not find that in your {{ account ~ ' account' if account else 'mail' }}.
  {% elif meant['mood'] == 'question' %}
    {% if not changes %}I have changed nothing in this call.
    {% else %}Your last change was: {{ last_change|replace('_', ' as ') }}. To take it back, say "undo".{% endif %}
  {% else %}Sorry, I can't do that. I can read, find, file and write mail.{% endif %}

offer: Shall I {% include 'paraphrase' %}?

echo: >-
  {% if intent in ('count', 'read', 'summarize') and meant|said %}
  Looking for {% include 'meant_mail' %}.
  {% elif intent == 'count' %}Checking your mail.{% endif %}

paraphrase: >-
  {% set plain = {
    'next': 'go to the next message', 'previous': 'go to the previous message', 'go_on': 'go on',
    'read_again': 'read this message', 'read_whole': 'read the whole message', 'back': 'go back',
    'inbox': 'go back to the inbox', 'undo': 'undo the ' ~ (last_change.split('_')[0] or 'last change'), 'goodbye': 'hang up',
    'help': 'tell you what you can say', 'faster': 'speak faster', 'slower': 'slow down',
    'repeat': 'say that again', 'skip_ahead': 'skip ahead', 'spell': 'spell that',
    'open_draft': 'open your draft', 'list_drafts': 'list your drafts', 'discard_draft': 'discard the draft',
    'rsvp': 'answer the invitation', 'unsubscribe': 'unsubscribe', 'forget_contact': 'forget that contact',
    'relate': 'remember who that is', 'by_sender': 'read by sender', 'by_subject': 'read by subject',
    'by_order': 'read in order of arrival', 'summarize_more': 'list the rest',
    'list_batch': 'list them', 'compose': 'write a new message', 'reply_all': 'reply to everyone',
    'contact': 'look up a contact', 'add_contact': 'add a contact',
    'list_watches': 'list your alerts', 'louder': 'speak louder', 'quieter': 'speak more quietly',
    'set_speed': 'change my pace', 'set_volume': 'change my volume',
    'triage': 'tell you what matters', 'why': 'say why it matters', 'gist': 'give you the gist',
    'length': 'say how long it is', 'read_thread': 'read the conversation',
    'read_attachment': 'read the attachment', 'next_paragraph': 'skip this paragraph',
    'previous_paragraph': 'go back a paragraph', 'next_heading': 'skip this section',
    'previous_heading': 'go back a section',
    'search': 'search your mail', 'ask': 'look that up in your mail'} %}
  {% set verbs = {
    'count': 'check for', 'who': 'say who sent', 'when': 'give the date of', 'reply': 'reply to',
    'mark_read': 'mark', 'mark_unread': 'mark'} %}
  {% if intent in plain %}{{ plain[intent] }}
  {% elif intent == 'watch' %}watch for mail {% if meant['sender'] %}from {{ meant['sender'] }}{% endif %}
    {% if meant['topic'] or meant['subject'] %}about {{ meant['topic'] or meant['subject'] }}{% endif %}
  {% elif intent == 'cancel_watch' %}stop watching
    {% if meant['scope'] == 'all' %}altogether{% elif meant|said %}for {{ meant['sender'] or meant['topic'] or meant['subject'] or 'that' }}{% endif %}
  {% elif intent == 'open_folder' %}
    {% if meant['folder'] %}open the {{ meant['folder'] }} folder{% else %}list your folders{% endif %}
  {% elif intent in ('stop', 'cancel', 'rewind') %}{{ intent }}
  {% else %}
    {{ verbs[intent] if intent in verbs else intent|replace('_', ' ') }} {% include 'meant_mail' %}
    {% if intent.startswith('mark') %}as {{ intent.split('_')[1] }}{% endif %}
    {% if meant['folder'] %}to the {{ meant['folder'] }} folder{% endif %}
  {% endif %}

meant_mail: >-
  {% set named = meant['sender'] or meant['subject'] or meant['status'] or meant['kind'] or
    meant['day'] or meant['since'] or meant['until'] or meant['age'] or meant['scope'] %}
  {% if meant['amount'] %}the {{ 'first' if meant['position'] == 1 else meant['position'] }} {{ meant['amount'] }} messages
  {% elif meant['position'] is number %}message {{ meant['position'] }}
  {% elif meant['position'] %}the {{ meant['position'] }} {{ meant['status'] }} message
  {% elif named or intent in ('count', 'read', 'summarize') %}
    {{ 'opened' if meant['status'] == 'read' else meant['status'] }} {{ meant['kind']|replace('person', '') or 'message' }}s
  {% elif message %}the message from {{ message.sender }}{% if topic %}, about {{ topic }}{% endif %}
  {% else %}the message{% endif %}
  {% with these = meant %}{% include 'criteria' %}{% endwith %}
