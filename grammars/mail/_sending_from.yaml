# Understood while a message is being written.
include: [_account_names.yaml]
expansion_rules:
  some_account: "(my|the) ({account}|{usual_account:account}) (<account>|email|e-mail|mail|one)"
intents:
  send_from:
    data:
      - sentences:
          - "[yes|no] [but] send [it|this|that|the (reply|message|email)] (from|with|using|through|via|on) (<some_account>|{account}) [instead]"
          - "[no] (use|switch to|change [it] to|it should (come|go|be) from|make it from) <some_account> [instead]"
          - "[no] (I want (it|this) to|(it|this) (should|must|needs to)) (go [out]|come|be sent) from <some_account> [instead]"
          - "[no] from (my|the) ({account}|{usual_account:account}) account [instead]"
  read_back:
    data: [{sentences: ["(what|which) (account|address) (is it [going|coming] from|(does|will) it (go|come) from)"]}]
