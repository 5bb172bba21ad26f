include: [_commands.yaml, _requests.yaml]
intents:
  by_sender:
    data:
      - keys: "1"
        sentences: ["[read] [by] [the] (sender|name|person)", by who sent (it|them)]
  by_subject:
    data:
      - keys: "2"
        sentences: ["[read] [by] [the] (subject|topic)"]
  by_order:
    data:
      - keys: "3"
        sentences: ["[read] [by|in] [the] (order [of arrival]|arrival [order]|date)", "in the order they (came|arrived)", "[it] doesn't matter"]
  read:
    data:
      - requires_context: {initiative: [mixed, guided]}
        sentences: ["{sender}"]
