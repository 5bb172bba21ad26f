include: [_picking.yaml]
intents:
  read:
    data:
      - keys: "1"
        sentences: ["[the] (newest|latest) first"]
        slots: {position: newest}
      - keys: "2"
        sentences: ["[the] (oldest|earliest) first"]
        slots: {position: oldest}
      - sentences: ["{number:position}"]
