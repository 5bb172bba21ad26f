# Commands within dictation. Each counts only if it fits the draft, as "change Monday to Thursday"
# does when the draft has a Monday. Otherwise, or amid other sentences, ELVIS asks whether the words
# belong in the message. {words} must end its sentence.
include: [_corrections.yaml]
lists:
  words: {wildcard: true}
  field:
    values:
      - {in: "(copy [in|to]|cc|c c|(send|add|with) a copy to)", out: cc}
      - {in: "(bcc|b c c|blind copy [to]|(send|add) a blind copy to)", out: bcc}
      - {in: "[also] send it [also] to", out: to}
      - {in: "change the recipient[s] to", out: instead}
expansion_rules:
  please: "[no|oops|sorry|okay|oh|hmm|wait] [and|now|actually] [please|can you|could you]"
intents:
  subject:
    data:
      - sentences:
          - <please> ((change|set) the subject [line] to|make the subject [line]) {words}
          - <please> ([the] subject [line] (is|should be)|subject) {words}
  address:
    data: [{sentences: ["<please> {field} {words}"]}]
  change:
    data: [{sentences: ["<please> (change|replace|correct|swap) [the word[s]] {words}"]}]
  swap:
    data: [{sentences: ["<please> (say|put|write|use|make (it|that)) {words}"]}]
  append:
    data: [{sentences: ["<please> (add|also say) that {words}"]}]
  insert:
    data: [{sentences: ["<please> (insert|add) [the word[s]] {words}"]}]
  delete:
    data: [{sentences: ["<please> (delete|remove|erase|take out) [the word[s]] {words}"]}]
  spell_back:
    data:
      - sentences:
          - <please> spell (it|that|the [last] (word|name)|another [one]) [out]
          - <please> (spell [it|that]|how did you spell|(it|that)('s| is) (spelled|spelt)) {words}
  read_back:
    data: [{sentences: ["<please> (send (it|the (reply|message|email))|that's all|I'm (done|finished))"]}]
  # Meant for ELVIS, most likely, but nothing that it does while the caller writes.
  stray:
    data:
      - sentences:
          - <please> (stop|next|goodbye|cancel|repeat [that])
          - <please> (archive|flag|forward|summarize|unsubscribe|reply) [it|this|that|to all]
          - <please> (read|open|archive|summarize) (my|the) [{words}] (mail|message[s]|email[s]|inbox)
          - <please> (read (my|the) (message[s]|email[s]|mail) from|forward (it|this) to|send an email to) {words}
