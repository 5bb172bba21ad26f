# Corrections with no words of the message in them. The others are in _mending.yaml.
language: en
lists:
  unit:
    values: [word, paragraph, {in: (sentence|line|part|bit), out: sentence}]
intents:
  scratch:
    data:
      - sentences: ["[no|oops|sorry] ((scratch|strike|erase) that|undo [that]|take that back|(put|change) it back [(how|as|the way) it was])"]
  delete_last:
    data:
      - sentences: ["[no] (delete|remove|erase|scratch|drop) [the|that|my] last {unit}"]
  start_over:
    data:
      - sentences: ["[no] (start (over|again)|(delete|clear|erase) (everything|it all|the text))"]
  read_back:
    data:
      - sentences:
          - read (it|that|it all|[the|my] (reply|draft)|the whole (thing|message)) [back|again] [to me]
          - (read [(the|my) message] back|what did I say|what (have I got|do I have) so far)
          - who('s| is) it (going to|for)
