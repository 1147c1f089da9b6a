import { MACRO_NAMES, macrosIn } from "@/lib/prompt/macros";
import { isRecord } from "@/lib/text/yaml";
import { readLorebook } from "../character/lorebook";
import { readAssets } from "./card-assets";
import type { Found } from "./types";
import { filledOnly, listOf, noteOn, pairUp, recordOf, type Turn, textOf } from "./values";

/** Each field under its name in the spec, then under those of older programs. */
const FIELDS = {
  name: ["name", "char_name"],
  description: ["description", "char_persona"],
  personality: ["personality"],
  scenario: ["scenario", "world_scenario"],
  greeting: ["first_mes", "char_greeting", "first_message"],
  samples: ["mes_example", "example_dialogue"],
  system: ["system_prompt"],
};
export const CARD_FIELDS: readonly string[] = Object.values(FIELDS).flat();

/** The body's own words, in English and in Chinese. The exporter takes a body apart by them. */
export const CARD_WORDING = [
  { lead: "You are {{char}}. Stay in character.", personality: "## Personality", scenario: "## Scenario" },
  { lead: "你是{{char}}。请始终保持这个角色。", personality: "## 性格", scenario: "## 场景" },
] as const;

/** Of the fields that stay under `card`, those that `from_card` sends or uses. */
const USED = ["character_book", "post_history_instructions", "alternate_greetings", "nickname"];

const EMAIL_ADDRESS = /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g;

export function isCard(json: Record<string, unknown>): boolean {
  const data = isRecord(json.data) ? json.data : json;
  const hasText = [...CARD_FIELDS, "character_book"].some((key) => !FIELDS.name.includes(key) && key in data);
  return hasText && FIELDS.name.some((key) => key in data);
}

/** In a card's system prompt, {{original}} stands for what would be sent without one. */
export function withOriginal(system: string, lead: string): string {
  return system.replace(/\{\{original\}\}/gi, () => lead);
}

function toOurMacros(text: string, nickname: string): string {
  return text
    .replace(/\{\{(?:\/\/|comment:|hidden_key:)[^{}]*\}\}/gi, "")
    .replace(/\{\{char\}\}|<(?:bot|char)>/gi, () => nickname || "{{char}}")
    .replace(/\{\{user\}\}|<user>/gi, "{{user}}")
    .trim();
}

function readSamples(text: string, names: string[]): Turn[][] {
  const roles = new Map([
    ["{{user}}", "user"],
    ["you", "user"],
  ]);
  for (const name of ["{{char}}", ...names]) if (name) roles.set(name.toLowerCase(), "assistant");
  return text.split(/<start>/i).map((sample) => {
    const turns: Turn[] = [];
    for (const line of sample.trim().split("\n")) {
      const [, speaker = "", said = ""] = /^([^:：]*)[:：](.*)$/.exec(line) ?? [];
      const role = roles.get(speaker.trim().toLowerCase());
      const last = turns.at(-1);
      if (last && (!role || role === last.role)) last.content += `\n${role ? said.trimStart() : line}`;
      else if (line) turns.push({ role: role ?? "", content: role ? said.trimStart() : line });
    }
    return turns.map(({ role, content }) => ({ role, content: content.trim() }));
  });
}

export function writeSample(turns: Turn[]): string {
  const speakers: Record<string, string> = { user: "{{user}}: ", assistant: "{{char}}: " };
  return ["<START>", ...turns.map(({ role, content }) => (speakers[role] ?? "") + content)].join("\n");
}

export function readCard(json: Record<string, unknown>): Found {
  const data = isRecord(json.data) ? json.data : json;
  const raw = (key: keyof typeof FIELDS): string => FIELDS[key].map((name) => textOf(data[name])).find(Boolean) ?? "";
  const field = (key: keyof typeof FIELDS): string =>
    toOurMacros(key === "system" ? raw(key) : withOriginal(raw(key), ""), textOf(data.nickname));
  const { soulscope, ...extensions } = recordOf(data.extensions);
  const { verbatim, ...ownFront } = recordOf(soulscope);

  const lore = readLorebook(data.character_book).entries.map(({ content }) => content);
  const about = raw("description") + raw("personality") || lore[0] || raw("greeting");
  const wording = CARD_WORDING[/\p{Script=Han}/u.test(about) ? 1 : 0];
  const headed = (key: "personality" | "scenario"): string => field(key) && `${wording[key]}\n${field(key)}`;
  const lead = withOriginal(field("system"), wording.lead) || (verbatim ? "" : wording.lead);
  const description = verbatim ? raw("description") : field("description");
  const body = [lead, description, headed("personality"), headed("scenario")].filter(Boolean).join("\n\n");

  const samples = readSamples(field("samples"), [raw("name"), textOf(data.nickname)]).map(pairUp);
  const lone = samples.flatMap((sample) => sample.lone);
  const others = Object.entries(data).filter(([key]) => !CARD_FIELDS.includes(key) && !key.startsWith("spec"));
  const creator = textOf(data.creator)
    .replace(EMAIL_ADDRESS, "")
    .replace(/<>|\(\)/, "")
    .trim();
  const { icon, kept: assets, notes } = readAssets(data);
  const kept = filledOnly({ ...Object.fromEntries(others), ...assets, creator, extensions });
  const mes_example = lone.map((turn) => writeSample([turn])).join("\n");
  const front = {
    description: textOf(data.creator_notes).replace(EMAIL_ADDRESS, "").split("\n")[0]?.slice(0, 200).trim(),
    macros: true,
    from_card: "all",
    ...ownFront,
    greeting: field("greeting"),
    examples: samples.flatMap((sample) => sample.examples),
    card: filledOnly({ ...kept, system_prompt: field("system"), mes_example }),
  };
  const unsent = Object.keys(kept).filter((key) => front.from_card !== "all" || !USED.includes(key));
  const texts = [body, front.greeting, field("samples"), textOf(data.post_history_instructions), ...lore];
  const macros = macrosIn([...texts, ...listOf(data.alternate_greetings).map(textOf)].join("\n"));
  const unfilled = front.macros ? [...macros].filter((name) => !MACRO_NAMES.includes(name)) : [];
  const leftOut = [
    ...noteOn(unsent, ["Kept for export, but not sent to the model", "保留以供导出，但不会发给模型"]),
    ...notes,
    ...noteOn(unfilled.slice(0, 20), ["Macros that stay as typed", "不会展开的宏"]),
  ];
  return { name: raw("name"), body: body && `${body}\n`, front, leftOut, icon };
}
