include: [goodbye.yaml]
lists:
  drink: {values: [latte, mocha, espresso, tea]}
intents:
  drink: {data: [{sentences: ["[I'd like] [a|an] {drink}"]}]}
