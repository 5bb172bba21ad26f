# A bare number is a number of nights, but only while the nights are being talked about.
include: [_booking.yaml]
intents:
  inform:
    data:
      - requires_context: &about_nights
          act: [ask-nights, confirm-nights, confirm-date+ask-nights, confirm-nights+ask-room]
        sentences: ["[for|only] {nights}"]
  "yes":
    data:
      - requires_context: *about_nights
        sentences: ["<yes> {nights}"]
  "no":
    data:
      - requires_context: *about_nights
        sentences: ["(<no> [<correcting>]|<correcting>) {nights}"]
