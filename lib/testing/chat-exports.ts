// Small exports in the shapes of other apps.

interface Said {
  role?: string;
  text?: string;
  [field: string]: unknown;
}

/** `nodes` are `[key, parent, message]`. A message's other fields take the place of the usual ones. */
export function chatGptChat(id: string, nodes: [string, string | null, Said | null][], more: object = {}) {
  const message = ({ role = "user", text = "", ...rest }: Said, at: number) => ({
    author: { role },
    create_time: 1_700_000_000.5 + at,
    content: { content_type: "text", parts: [text] },
    recipient: "all",
    ...rest,
  });
  const mapping = nodes.map(([key, parent, said], at) => [
    key,
    { id: key, parent, message: said && message(said, at) },
  ]);
  return { id, title: `Chat ${id}`, create_time: 1_700_000_000, mapping: Object.fromEntries(mapping), ...more };
}

/** One branch, on which the user and the model take turns. */
export function plainChatGptChat(id: string, texts: readonly string[] = [`ask ${id}`, `reply ${id}`]) {
  return chatGptChat(
    id,
    texts.map((text, at) => [`n${at}`, at ? `n${at - 1}` : null, { role: at % 2 ? "assistant" : "user", text }]),
  );
}

export function nextChatBackup(key: string) {
  const messages = [
    { id: "a", role: "user", content: "Name a moth.", date: "2024/3/9 14:05:00" },
    { id: "b", role: "assistant", content: "The luna moth.", date: "2024/3/9 14:05:07", model: "gpt-4o" },
  ];
  return {
    "access-control": { openaiApiKey: key, sessions: [{ topic: key, messages }] },
    "chat-next-web-store": { sessions: [{ id: "s", topic: "Moths", messages, lastUpdate: 1_710_000_000_000 }] },
    sync: { webdav: { password: key } },
  };
}

export const TAVERN_ROWS = [
  { user_name: "unused", character_name: "unused", chat_metadata: {} },
  {
    name: "Ines",
    is_user: false,
    mes: "Mind the step.",
    send_date: "March 9, 2024 2:05pm",
    swipes: ["The ferry is late.", "Mind the step."],
    swipe_id: 1,
  },
  { name: "Me", is_user: true, mes: "Where to?", send_date: "March 9, 2024 2:06pm" },
  { name: "Ines", is_user: false, mes: "The far bank.", extra: { model: "mistral", reasoning: "She is brief." } },
  { name: "Bo", is_user: false, mes: "If the rope holds." },
];

export const jsonLines = (rows: readonly object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");
