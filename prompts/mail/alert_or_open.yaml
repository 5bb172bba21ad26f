# "Delete it" just after an alert may mean the new message, or the one that was open.
like: reading
initial: >-
  If you mean the open message, from {{ message.sender }}, tell me again. For the new one, first say "read it".
help: "{% include 'alert.help' %}"
