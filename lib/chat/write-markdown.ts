import { isUnasked } from "./import/unasked";
import type { Outcome } from "./reply";
import type { Answer, Message, Question } from "./types";

export interface MarkdownWords {
  user: string;
  assistant: string;
  attached(name: string): string;
  called(tool: string): string;
  ending(outcome: Exclude<Outcome, "done">): string;
}

/** A name must not turn into a link or end the line. */
const literal = (name: string): string => name.replace(/\s+/g, " ").replace(/[\\`*_[\]<>]/g, "\\$&");
const aside = (text: string): string => `> *${text}*`;

/** A reply that broke off inside a code block would swallow the rest of the file. */
function closed(text: string): string {
  let open: string | undefined;
  for (const [, fence = "", rest = ""] of text.matchAll(/^ {0,3}(`{3,}|~{3,})(.*)$/gm)) {
    if (!open) open = fence[0] === "`" && rest.includes("`") ? undefined : fence;
    else if (fence.startsWith(open) && !rest.trim()) open = undefined;
  }
  return open ? `${text}\n${open}` : text;
}

function questionParts(question: Question, words: MarkdownWords): string[] {
  const { content, attachments = [] } = question;
  if (isUnasked(question)) return [];
  return [`## ${words.user}`, ...attachments.map(({ name }) => aside(words.attached(literal(name)))), closed(content)];
}

function byAuthor({ user }: MarkdownWords): string {
  return /\p{Script=Han}/u.test(user)
    ? "守卫拦下了模型的回复。下面这句话是人设作者写的，不是模型写的。"
    : "A guard held the model's replies. This sentence is by the persona's author, and not by the model.";
}

function answerParts({ steps = [], content, outcome, sent, origin, guard }: Answer, words: MarkdownWords): string[] {
  const speaker = sent?.persona?.name ?? (origin?.speaker || words.assistant);
  return [
    `## ${[speaker, sent?.model ?? origin?.model].filter(Boolean).join(" · ")}`,
    ...steps.flatMap((step) => [
      closed(step.content),
      ...step.calls.map(({ call }) => aside(words.called(literal(call.function.name)))),
    ]),
    guard?.replaced ? aside(byAuthor(words)) : "",
    closed(content),
    outcome === "done" ? "" : aside(words.ending(outcome)),
  ];
}

/** One branch of a chat, for people to read. */
export function writeMarkdown(title: string, path: readonly Message[], words: MarkdownWords): string {
  const turns = path.flatMap((one) => (one.role === "user" ? questionParts(one, words) : answerParts(one, words)));
  return `${[`# ${title}`, ...turns.filter((part) => part.trim())].join("\n\n")}\n`;
}
