# How accounts are named. The usual names are heard even where no account has them, so that ELVIS
# can say so, and does not send from another account unasked.
language: en
expansion_rules:
  account: "[email|e-mail|mail] (account|address)"
  in_account: (in|on|from) [my|the] {account} (<account>|inbox)
  every_account: "{all_accounts:account} [of] [my|the] accounts"
lists:
  usual_account:
    values: [work, home, personal, private, business, office, school, gmail, other]
  all_accounts:
    values: [{in: (all|both), out: "*"}]
