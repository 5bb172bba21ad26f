# What a phone caller hears before giving a PIN. None of it may tell anything about a mailbox.
greeting: Hello, this is Elvis.
number: Say or key in your mailbox number.
pin: Say or key in your PIN.
rejection: Sorry, I need the digits one by one.
timeout: I didn't get all of the digits.
wrong: That isn't right.
locked: There have been too many wrong tries. Please call again later. Goodbye.
gave_up: I can't let you in this time. Goodbye.
goodbye: Goodbye.
welcome: Thank you.
failure: Sorry, something has gone wrong at my end. Please call again later. Goodbye.
