include: [_picking.yaml, _naming_again.yaml]
