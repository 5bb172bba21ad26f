include: [goodbye.yaml]
intents:
  "yes": {data: [{sentences: ["yes", "that's right"], keys: "1"}]}
  "no": {data: [{sentences: ["no"], keys: "2"}]}
