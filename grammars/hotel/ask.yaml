include: [_number.yaml]
