include: [_number.yaml]
intents:
  "yes":
    data: [{keys: "1#"}]
  "no":
    data: [{keys: "2"}]
