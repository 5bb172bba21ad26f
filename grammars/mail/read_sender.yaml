include: [_commands.yaml, _requests.yaml]
intents:
  read:
    data:
      - sentences: ["[it's] {sender}", "{stranger:sender}", <from>]
  menu_key:
    data:
      - {keys: "1", slots: {menu: sender, key: 1}}
      - {keys: "2", slots: {menu: sender, key: 2}}
      - {keys: "3", slots: {menu: sender, key: 3}}
      - {keys: "4", slots: {menu: sender, key: 4}}
      - {keys: "5", slots: {menu: sender, key: 5}}
      - {keys: "6", slots: {menu: sender, key: 6}}
      - {keys: "7", slots: {menu: sender, key: 7}}
      - {keys: "8", slots: {menu: sender, key: 8}}
