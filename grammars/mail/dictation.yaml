# Anything is dictation, except these commands said on their own, and those in _mending.yaml.
language: en
include: [_corrections.yaml, _sending_from.yaml]
lists:
  text: {wildcard: true}
intents:
  help:
    data: [{keys: "0", sentences: [help, what can I say]}]
  stop:
    data:
      - sentences: ["[um|uh] ((wait|hold on|hang on) [a (moment|minute|second|sec)]|pause|let me think|(one|just a|give me a) (moment|minute|second|sec))"]
  go_on:
    data: [{sentences: [go on]}]
  cancel:
    data: [{keys: "*#", sentences: [cancel, cancel (that|the (reply|message|email)), never mind]}]
  read_back:
    data: [{sentences: ["(send (it|the (reply|message|email))|that's all|I'm (done|finished))"]}]
  "no":
    data: [{sentences: ["(save (it|this|[the] draft)|(save|keep) (it|this) (as a draft|for later))"]}]
  discard:
    data: [{sentences: ["discard [it|that|the (reply|message|draft)]"]}]
  goodbye:
    data: [{keys: "9", sentences: [hang up]}]
  dictate:
    data: [{sentences: ["{text}"]}]
