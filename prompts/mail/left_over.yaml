# What a greeting would have said of unsent mail, in a call that had none.
like: reading
initial: "{% include 'old_drafts' %}"
