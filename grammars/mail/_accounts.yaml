# Several accounts. {account} is empty in a call with one mailbox. Other requests may name an
# account too, in words that elvis/apps/mail/accounts.py takes off before they are understood.
include: [_words.yaml, _account_names.yaml]
intents:
  switch_account:
    data:
      - sentences:
          - "((switch|change|go|move) [over|back] to|take me to|open|use|only|look at|what about|how about) [my|the] {account} [<account>|<inbox>|<messages>]"
          - "([my|the] {account} <account>|(at|in) {account})"
          - "(switch|change|go) [over|back] to [my|the] {usual_account:account} account"
          - "[(switch|change|go) [back] to|open|use|show [me]] <every_account> [together|again]"
  list_accounts:
    data:
      - sentences:
          - "[tell me] how many [new|unread] [<messages>] [<have>|are there] (in|on|for) each (<account>|<inbox>)"
          - "[tell me] how many [new|unread] [<messages>] (per|by) account"
          - "(what('s| is)|what <have>) [new] in each (<account>|<inbox>)"
          - (list|what are|tell me) (my|the) accounts
          - (what|which|how many) accounts [<have>|are there]
          - (what|which) (account|inbox) am I (in|on|using)
          - (switch|change) account[s]
  which_account:
    data:
      - sentences: ["(what|which) account (is (this|that|it) [in|from]|(did|does) <it> (come|go) to|was <it> sent to)"]
  read:
    data:
      - requires_context: &whole_requests {initiative: [mixed, guided]}
        sentences:
          - "<read> [my|the] [{status}] {account} <messages> [from {sender}]"
          - "<read> [my|the] [{status}] <messages> [from {sender}] <in_account>"
        slots: {scope: all}
  count:
    data:
      - requires_context: *whole_requests
        sentences:
          - "how many [{status}] [<messages>] [<have>|are there] <in_account>"
          - "(how many|any) [{status}] {account} <messages> [<have>|are there]"
        slots: {scope: all}
  summarize:
    data:
      - requires_context: *whole_requests
        sentences: ["<summarize> [my|the] [{status}] {account} [<messages>|<account>|<inbox>]"]
        slots: {scope: all}
