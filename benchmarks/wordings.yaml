# Everyday wordings, model-written, said while a message from Kim Larsen is open in the messy inbox.
# Each key is the intent and the slots that are meant. Requests are parted by "|".
tuning:
  read sender=Priya Nair: >-
    what's Priya saying | read me whatever Priya sent | go to Priya's emails | I want to hear from Priya |
    let's hear what Priya has to say | pull up the stuff from Priya | could you find the email Priya sent me |
    play Priya Nair's message | show me the emails I got from Priya | read the ones from Priya
  read sender=Amazon.com: read the Amazon emails | read my mail from amazon dot com | the Amazon ones
  read subject=contract: >-
    read the thing about the contract | find the contract email | I'm looking for an email about the contract |
    where's the email about the contract | search for contract | read the contract thread
  read status=new: what new emails did I get, read them | read the new ones | play the new stuff | go through my new mail
  read position=oldest: start from the oldest | start with the oldest one | read the oldest
  read position=1 amount=2: the first two | read the first two messages
  summarize: >-
    give me the gist | run through them | what are they |
    give me an overview please
  summarize scope=all: what's left | what's still there | what have we got
  summarize by=sender: >-
    who sent the most | who emails me the most | who's been writing to me | who are they all from |
    which senders are there | who did I get mail from
  summarize status=new: what did I miss | what's come in | has anything new come in | tell me what's new
  count: how many is that | how many emails are there in total | count them | how many have I got
  count sender=LinkedIn: >-
    how many from LinkedIn | how many LinkedIn emails do I have | is there anything from LinkedIn |
    have I heard from LinkedIn | did LinkedIn email me | count the messages from LinkedIn
  next: >-
    next email | okay next | skip it | keep it | leave it | not interested | go to the next one | move along |
    what's the next one | pass
  previous: the one before | previous one please | go to the one before this | back one
  repeat: what | say that one more time | I didn't get that | can you say it again | sorry I didn't hear you
  stop: stop it | wait wait | hold it | just a second | give me a minute | stop stop
  who: who is this | who's it from again | who is the sender | who sent me this
  when: when did this come | when's it from | what day was that sent | when did I get this
  faster: a little faster please | can you speed it up | read it faster
  slower: slow down a little | you're going too fast | read it more slowly
  help: what can I ask | how do I use this | I need help with this | what now | how do I delete a message
  goodbye: that's everything | I'm finished thanks | see ya | we're done here | good night | that will be all
  inbox: go back to my inbox | go home | back to all messages | back to the main menu
  reply: reply to this | write her back | I want to answer that | send a response | respond to her
  undo: undo the last thing | take that back | no wait, undo | restore it | undelete | bring them back | that was a mistake
  delete: trash | bin it | delete that one please | throw that out | I don't need this | chuck it | yeah delete it
  archive: archive this one | file it | put it away | send it to the archive
  flag: flag this one | mark this as important | put a flag on it | save it for later | flag for follow up
  mark_unread: keep it unread | mark this one unread | set it to unread
  delete sender=LinkedIn: >-
    delete all from LinkedIn | delete everything from LinkedIn | get rid of all the LinkedIn emails |
    trash the LinkedIn stuff | delete all my LinkedIn messages | delete LinkedIn | clear out the LinkedIn ones |
    move everything from LinkedIn to the trash | throw away all the emails from LinkedIn
  delete sender=Kim Larsen: delete all from this sender | delete everything from her
  delete scope=one sender=Priya Nair: delete the one from Priya | delete Priya's message
  delete scope=these: delete them all | delete these | get rid of all of them | delete all | bin the lot
  delete position=1 amount=2: delete the first two | get rid of the first two messages
  delete position=3: delete the third one | delete number three
  delete age=7: delete everything older than a week | delete messages more than a week old
  archive scope=these: archive these | archive all of those | archive everything | put them all in the archive
  archive scope=rest: archive the rest | archive everything else
  archive scope=except status=flagged: archive everything except the flagged ones | archive all but the starred messages
  archive status=read: archive everything I've read | archive all read messages
  archive subject=contract: archive everything about the contract | archive the contract emails
  mark_read scope=these: mark them all read | mark all as read | mark everything as read
  mark_read sender=GitHub: mark everything from GitHub as read | mark the GitHub emails read
  move folder=Receipts: move it to receipts | put this in the receipts folder
  move folder=Receipts sender=Amazon.com: move all the Amazon emails to receipts
