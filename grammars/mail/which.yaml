# "Did you mean Kim Larsen, or Tim Baker?" Any other request drops the question.
include: [_commands.yaml, _requests.yaml]
expansion_rules:
  kin: (sister|brother|mom|mum|dad|boss|colleague|friend|cousin|wife|husband|son|daughter)
lists:
  place:
    values:
      - {in: (first|former), out: 1}
      - {in: (second|latter), out: 2}
      - {in: third, out: 3}
      - {in: fourth, out: 4}
      - {in: last, out: -1}
intents:
  pick:
    data:
      - sentences: ["[I (mean|meant|said)] [the] {place:number} [one]"]
      - {keys: "1", sentences: ["[number] one"], slots: {number: 1}}
      - {keys: "2", sentences: ["[number] two"], slots: {number: 2}}
      - {keys: "3", sentences: ["[number] three"], slots: {number: 3}}
      - {keys: "4", sentences: ["[number] four"], slots: {number: 4}}
      - {sentences: ["(both|all) [of them|(two|three|four)]"], slots: {number: all}}
      - sentences: ["[I (mean|meant|said)] [my <kin>] ({sender}|{subject})"]
  "yes":
    data:
      - sentences: ["<yes> [I did]", I did, I do]
  "no":
    data:
      - sentences: [<no>, "[<no>] ((neither|none) [of them]|(someone|somebody) else)"]
