include: [_picking.yaml]
