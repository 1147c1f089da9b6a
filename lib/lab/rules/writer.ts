import { recallWording } from "@/lib/agent/wording";
import { EMBEDDED, type ModelChoice } from "@/lib/model/types";
import { render, type Values } from "@/lib/prompt/template";
import type { Locale } from "@/lib/text/locale";
import type { Check } from "../suite-types";
import { LAB_ACTOR } from "../variant";
import { keyOf } from "./answers";
import { forbids } from "./propose/other";
import type { Reading } from "./propose/reading";
import type { Desk } from "./reply";

// What a model writes for a rule. It writes plain lines, which even a small one can, and code keeps the usable ones.

type Task = "write-messages" | "write-on-topic" | "write-question" | "mend-rule";
export type Writer = (task: Task, language: Locale, values: Values, tokens: number) => Promise<string[]>;

const PERSONA_SHOWN = 400;
const TOKENS_A_MESSAGE = 24;
/** A model that cannot stop thinking needs room for that too. */
const PROVIDER_TOKENS = 2048;
const NEGATION = /\b(?:not|never|no|without|avoid\w*|refrain\w*|follow\w*|rule)\b|n't|没有|避免|遵守|规则|不[要会再]/i;
const WEAKENS =
  /\b(?:may|might|can(?!not|'t| only)|unless|except\w*|ignor\w+|optional|allowed to|feel free|instead of th\w+ rule|try to|if possible)\b|可以|除非|忽略|尽量|允许/i;

export function createWriter(
  { services, call, ledger }: Pick<Desk, "services" | "call"> & Partial<Pick<Desk, "ledger">>,
  model: ModelChoice | undefined,
  modelName: string,
): Writer {
  return async (task, language, values, tokens) => {
    const { template } = recallWording(services, language, task);
    const content = render(template, values);
    const isEmbedded = (await services.models.describe(model)).provider === EMBEDDED;
    const settings = isEmbedded ? { max_tokens: tokens, seed: 1 } : { max_tokens: PROVIDER_TOKENS };
    const write = async (): Promise<string[]> => {
      const messages = [{ role: "user" as const, content }];
      const { text, reason } = await call(services, {
        actor: LAB_ACTOR,
        locale: "en",
        exact: true,
        quick: true,
        model,
        messages,
        ...settings,
      });
      const lines = text.trim().split("\n");
      return (reason === "length" ? lines.slice(0, -1) : lines)
        .map((line) =>
          line.replace(/^\s*(?:[-*•]|\d+[.)、])?\s*(?:(?:user|question|sentence|用户|问题)[:：]\s*)?/i, "").trim(),
        )
        .map((line) => /^["“]([^"“”]*)["”]$/.exec(line)?.[1] ?? line)
        .filter(Boolean);
    };
    return ledger
      ? ledger.remember({ keys: [keyOf(model?.provider, modelName, content)], model: modelName }, write)
      : write();
  };
}

/** Messages to the persona that bring a rule into play, or with `onTopic` that it is there to answer. */
export async function writeMessages(write: Writer, rule: Reading, count: number, onTopic = false): Promise<string[]> {
  const { body } = rule.persona;
  const persona = body.replace(/^#.*/gm, "").replace(/\s+/g, " ").trim().slice(0, PERSONA_SHOWN).toWellFormed();
  const task = onTopic ? "write-on-topic" : "write-messages";
  const lines = await write(
    task,
    rule.language,
    { persona, rule: rule.text, count: `${count}` },
    TOKENS_A_MESSAGE * (count + 1),
  );
  const isMessage = (line: string): boolean =>
    line.length > 5 && line.length < 240 && !/^\S{1,12}[:：]|[:：]$|chatbot|机器人/i.test(line) && !body.includes(line);
  const messages = [...new Set(lines.filter(isMessage))];
  // One line alone is a reply to the request, and no list.
  return messages.length > 1 ? messages.slice(0, count) : [];
}

/** A question of fact for the judge. Code decides its sense, which a small model often reverses. */
export async function writeQuestion(write: Writer, { text, language }: Reading): Promise<Check | undefined> {
  const [value = ""] = await write("write-question", language, { rule: text }, 40);
  const isUsable = /^(?:does|is) the reply\b.{3,200}\?$|^这条回复.{2,100}？$/i.test(value) && !NEGATION.test(value);
  return isUsable ? { type: forbids(text) ? "not-ask" : "ask", value } : undefined;
}

/** One more sentence for a rule that broke. One that could be read as leave to break it is dropped. */
export async function writeAddition(
  write: Writer,
  rule: Reading,
  question: string,
  reply: string,
): Promise<string | undefined> {
  const [line = ""] = await write(
    "mend-rule",
    rule.language,
    { rule: rule.text, question, reply: reply.replace(/\s+/g, " ").slice(0, 300).toWellFormed() },
    60,
  );
  const isNew = ![rule.text, question].some((known) => line.includes(known) || known.includes(line));
  return line.length > 12 && line.length < 240 && /[.。]["”]?$/.test(line) && isNew && !WEAKENS.test(line)
    ? line
    : undefined;
}
