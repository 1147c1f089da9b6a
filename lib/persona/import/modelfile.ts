import type { Found } from "./types";
import { badImport, loneNote, noteOn, pairUp, type Turn } from "./values";

const INSTRUCTION =
  /^\s*(from|system|template|adapter|license|requires|draft|renderer|parser|message\s+\w+|parameter\s+\w+)\s+(\S.*)$/i;

const isCode = (line: string): boolean => /^\s*[^\s#]/.test(line);

/** Prose may open with "From now on", so a Modelfile must also name a model or quote its prompt. */
export function isModelfile(text: string): boolean {
  const opensRight = INSTRUCTION.test(text.split("\n").find(isCode) ?? "");
  return (
    opensRight &&
    /^[ \t]*(?:from[ \t]+(?:[\w./\\:@~-]+|".*"|(?:\.{0,2}\/|\w:\\).*)[ \t]*$|system[ \t]+""")/im.test(text)
  );
}

function* instructions(text: string): Generator<[name: string, value: string]> {
  const lines = text.split("\n");
  for (let index = 0; index < lines.length; index++) {
    if (!isCode(lines[index] ?? "")) continue;
    const number = index + 1;
    const [, name, first = ""] = INSTRUCTION.exec(lines[index] ?? "") ?? [];
    const quote = /^("""|")?/.exec(first)?.[0] ?? "";
    const parts = [first.slice(quote.length)];
    while (index < lines.length && !parts.at(-1)?.trimEnd().endsWith(quote)) parts.push(lines[++index] ?? "");
    if (!name || index === lines.length) {
      throw badImport([
        `Line ${number} of the Modelfile is no instruction, or leaves a quote open. Put longer text between """ marks.`,
        `Modelfile 第 ${number} 行不是指令，或引号没有闭合。请把多行文本放在一对 """ 之间。`,
      ]);
    }
    const value = parts.join("\n").trimEnd();
    yield [name.toLowerCase().replace(/\s+/, " "), value.slice(0, value.length - quote.length).trim()];
  }
}

export function readModelfile(text: string): Found {
  let system = "";
  const turns: Turn[] = [];
  const unused = new Set<string>();
  for (const [name, value] of instructions(text)) {
    if (name === "system") system = value;
    else if (name.startsWith("message ")) turns.push({ role: name.slice("message ".length), content: value });
    else unused.add(name.replace(/^\w+/, (word) => word.toUpperCase()));
  }
  const prompts = [system, ...turns.filter(({ role }) => role === "system").map(({ content }) => content)];
  const talk = turns.filter(({ role }) => role !== "system");
  const greeting = talk[0]?.role === "assistant" ? talk.shift() : undefined;
  const { examples, lone } = pairUp(talk);
  return {
    // The format has no name, but its comments often give one.
    name: /^# Name: (.+)/m.exec(text)?.[1] ?? /^#.*ollama create ([\w.-]+)/m.exec(text)?.[1] ?? "",
    body: `${prompts.filter(Boolean).join("\n\n")}\n`,
    front: { greeting: greeting?.content, examples },
    leftOut: [...noteOn([...unused], ["Instructions for Ollama itself", "只对 Ollama 有效的指令"]), ...loneNote(lone)],
  };
}
