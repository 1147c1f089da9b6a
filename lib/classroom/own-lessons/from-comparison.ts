import type { RequestEvent } from "@/lib/agent/events";
import type { Row } from "@/lib/chat/comparison";
import { AppError } from "@/lib/errors";
import { ABILITY_SECTIONS, CHANGING_SECTIONS } from "@/lib/prompt/section-ids";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { stepText } from "./text";

const TITLE_LENGTH = 60;
const MAX_MESSAGES = 100;
const TOKENS = { least: 60, most: 400 };
/** They may hold the teacher's memories and files, and students read a lesson. */
const ADD_ONS: readonly string[] = [...ABILITY_SECTIONS, ...CHANGING_SECTIONS];

function columnOf(label: string, { messages, sections }: RequestEvent): object {
  const opening = messages[0]?.role === "system" ? messages[0].content : "";
  const system = sections
    .filter(({ id, message }) => message === 0 && !ADD_ONS.includes(id))
    .map(({ start, end }) => opening.slice(start, end))
    .join("")
    .trim();
  const earlier = messages
    .slice(
      0,
      messages.findLastIndex(({ role }) => role === "user"),
    )
    .filter(({ role, content }) => (role === "user" || role === "assistant") && content.trim())
    .slice(-MAX_MESSAGES)
    .map(({ role, content }) => ({ [role]: content }));
  return { label, ...(system && { system }), ...(earlier.length > 0 && { messages: earlier }) };
}

/** A step that asks a comparison's question again, with the prompts and the history that its columns really sent. */
export function stepFromRow({ question, attachments, cells }: Row, locale: Locale): string {
  const say = (text: Bilingual): string => inLocale(text, locale);
  if (attachments?.length) {
    throw new AppError("bad_lesson", 422, [
      "A lesson step cannot hold attached files. Ask the question without them, and try again.",
      "课程步骤不能包含附件。请去掉附件重新提问，再试一次。",
    ]);
  }
  const requests = cells.flatMap(({ requests }) => requests?.find(({ member }) => !member) ?? []);
  if (requests.length < cells.length) {
    throw new AppError("bad_lesson", 422, [
      "One column never reached the model, so there is no prompt to copy. Retry it, and try again.",
      "有一栏的请求没有发到模型，没有可复制的提示词。请先重试那一栏。",
    ]);
  }
  const names = requests.map(({ persona }) => persona?.name || say(["No persona", "无人设"]));
  const labels = names.map((name, at) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${at + 1}`,
  );
  const longest = Math.max(...cells.map(({ usage }) => usage?.completion ?? 0));
  const models = [...new Set(cells.flatMap(({ sent }) => sent?.model ?? []))];
  const letters = [...question.trim()];
  const notes = [
    say([`From a comparison on ${models.join(", ")}.`, `来自一次对比，模型：${models.join("、")}。`]),
    models.length > 1 && say(["A lesson runs every column on one model.", "课程中各栏都用同一个模型。"]),
    requests.some(({ sections }) => sections.some(({ id }) => ADD_ONS.includes(id))) &&
      say([
        "Add-ons that depend on the moment or on you, such as memories and tools, were left out.",
        "记忆、工具等因人因时而异的附加内容没有复制过来。",
      ]),
  ];
  const vote = { question: say(["Whose reply will be the shortest?", "哪一栏的回复会最短？"]), options: labels };
  const step = {
    title: letters.slice(0, TITLE_LENGTH).join("") + (letters.length > TITLE_LENGTH ? "…" : ""),
    explanation: say(["Each column gets the same question.", "每一栏收到同一个问题。"]),
    prediction: labels.length > 1 ? vote : undefined,
    experiment: {
      kind: "columns",
      question,
      max_tokens: Math.min(Math.max(Math.ceil(longest / 40) * 60, TOKENS.least), TOKENS.most),
      columns: requests.map((request, at) => columnOf(labels[at] ?? "", request)),
    },
    notes: notes.filter(Boolean).join(say([" ", ""])),
    minutes: 3,
  };
  return stepText(step, locale);
}
