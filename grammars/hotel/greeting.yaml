include: [_booking.yaml]
intents:
  inform:
    data: [{keys: "1"}]
