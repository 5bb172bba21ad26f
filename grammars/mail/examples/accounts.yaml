# Several accounts. Other requests lose the words that name an account before they are understood.
intents:
  switch_account:
    - (jump|flip|swap|hop|head|bring me) [over|across|back] to [my|the] {account} (account|mailbox)
    - (stay|stick|keep) (in|with|to) [my|the] {account} account [only]
  list_accounts:
    - (how much|what) [new] mail (is there|do I have) (in each|per|for every) account
    - (count|break down|split) my [unread] mail by account
    - which (e-mail|mail) accounts (can you see|are you checking|are connected)
