include: [_commands.yaml, _requests.yaml]
intents:
  read:
    data:
      - sentences: ["[the] {subject}", <about>]
  menu_key:
    data:
      - {keys: "1", slots: {menu: subject, key: 1}}
      - {keys: "2", slots: {menu: subject, key: 2}}
      - {keys: "3", slots: {menu: subject, key: 3}}
      - {keys: "4", slots: {menu: subject, key: 4}}
      - {keys: "5", slots: {menu: subject, key: 5}}
      - {keys: "6", slots: {menu: subject, key: 6}}
      - {keys: "7", slots: {menu: subject, key: 7}}
      - {keys: "8", slots: {menu: subject, key: 8}}
