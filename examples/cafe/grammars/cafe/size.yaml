include: [goodbye.yaml]
lists:
  size: {values: [small, medium, large]}
intents:
  size: {data: [{sentences: ["[a] {size} [one]"]}]}
