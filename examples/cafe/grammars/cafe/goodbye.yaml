intents:
  goodbye: {data: [{sentences: [goodbye]}]}
