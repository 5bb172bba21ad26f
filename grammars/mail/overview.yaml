include: [_paging.yaml, _picking.yaml, _naming.yaml]
