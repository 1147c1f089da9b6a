import type { Found } from "./types";
import { listOf, loneNote, noteOn, pairUp, recordOf, textOf, turnsOf, unusedFields } from "./values";

export function readLobeAgent(agent: Record<string, unknown>): Found {
  const config = recordOf(agent.config);
  const meta = recordOf(agent.meta);
  const { examples, lone } = pairUp(turnsOf(config.fewShots));
  const front = {
    description: textOf(meta.description),
    avatar: textOf(meta.avatar),
    starters: listOf(config.openingQuestions).map(textOf).filter(Boolean),
    greeting: textOf(config.openingMessage),
    examples,
  };
  // LobeChat shows these on an agent's page, and never sends them.
  const showcase = ["examples", "summary"].filter((key) => agent[key]);
  const leftOut = [
    ...unusedFields(config, ["systemRole", "openingQuestions", "openingMessage", "fewShots"]),
    ...noteOn(showcase, ["Text of the marketplace page", "助手市场页面上的文字"]),
    ...loneNote(lone),
  ];
  return {
    name: textOf(meta.title) || textOf(agent.identifier),
    body: `${textOf(config.systemRole)}\n`,
    front,
    leftOut,
  };
}

/** NextChat writes an emoji as code points, such as "1f469-200d-1f4bc". */
function emojiOf(avatar: string): string {
  if (!/^[\da-f]{4,5}(-[\da-f]{4,5})*$/i.test(avatar)) return "";
  return String.fromCodePoint(...avatar.split("-", 16).map((code) => Number.parseInt(code, 16)));
}

export function readMask(mask: Record<string, unknown>): Found {
  const turns = turnsOf(mask.context);
  const system = turns.filter(({ role }) => role === "system");
  const talk = turns.filter(({ role }) => role !== "system");
  // Most masks put the persona in the first user message, and the reply to that opens the chat.
  const instructions = system.length > 0 ? system : talk.splice(0, 1);
  const greeting = talk[0]?.role === "assistant" ? talk.shift()?.content : undefined;
  const { examples, lone } = pairUp(talk);
  return {
    name: textOf(mask.name),
    body: `${instructions.map(({ content }) => content).join("\n\n")}\n`,
    front: { avatar: emojiOf(textOf(mask.avatar)), greeting, examples },
    leftOut: [
      ...unusedFields(mask, ["id", "name", "avatar", "context", "createdAt", "builtin", "lang"]),
      ...loneNote(lone),
    ],
  };
}
