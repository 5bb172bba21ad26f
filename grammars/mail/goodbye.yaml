include: [_controls.yaml]
