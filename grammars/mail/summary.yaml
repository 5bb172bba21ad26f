include: [_picking.yaml, _naming.yaml]
intents:
  summarize_more:
    data:
      - keys: "#"
        sentences:
          - ((who|what) else [is there]|[tell me|any] more|(anyone|anybody) else)
          - "[(who|what) are|what about|list] the (others|rest)"
