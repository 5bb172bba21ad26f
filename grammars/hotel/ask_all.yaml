include: [_keys.yaml, _booking.yaml]
