include: [_picking.yaml, _naming.yaml]
intents:
  read:
    data:
      - {keys: "1", slots: {position: 1}}
      - {keys: "2", slots: {position: 2}}
      - {keys: "3", slots: {position: 3}}
      - {keys: "4", slots: {position: 4}}
