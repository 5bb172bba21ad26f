include: [_keys.yaml, _number.yaml]
