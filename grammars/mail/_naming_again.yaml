# The words that a choice prompt offered still pick while one of its messages is being read.
intents:
  read:
    data:
      - requires_context: {read: [choice-prompt]}
        sentences: ["{sender}", "{subject}"]
