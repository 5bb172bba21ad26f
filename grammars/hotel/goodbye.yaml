include: [_booking.yaml]
