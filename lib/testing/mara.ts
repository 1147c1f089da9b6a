/** A card's fields, with something in every part that `from_card` can switch on. */
export const MARA = {
  name: "Mara",
  description: "",
  scenario: "It is {{weekday}} at the inn.",
  first_mes: "Come in, {{user}}.",
  alternate_greetings: ["<BOT> looks up from the {{pick:pot,fire,till,ledger}}.", "We are closed."],
  mes_example: "<START>\n{{char}}: Soup first.\n<START>\n{{user}}: A room?\n{{char}}: Two coins.",
  post_history_instructions: "{{original}}Answer as {{char}}, in one line.",
  character_book: {
    entries: [
      { name: "The inn", keys: [], constant: true, content: "{{char}} keeps the Heron Inn.", enabled: true },
      { keys: ["cellar", "地窖"], content: "The cellar floods in spring.", enabled: true },
    ],
  },
};
