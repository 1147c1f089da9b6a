import type { PromptLine } from "@/lib/lab/influence-lines";
import { personaSections } from "@/lib/prompt/sections";
import { splitFrontMatter } from "@/lib/text/front-matter";

export const isInBody = ({ section }: PromptLine): boolean => section.startsWith("persona:");

/** Whether `sent` can be this line with its {{variables}} filled. */
function fills(written: string, sent: string): boolean {
  const [first = "", ...rest] = written.split(/\{\{[^{}]*\}\}/);
  const last = rest.pop();
  if (last === undefined || !/[\p{L}\p{N}]/u.test(first + rest.join("") + last) || !sent.startsWith(first))
    return false;
  let at = first.length;
  for (const part of rest) {
    at = sent.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return sent.slice(at).endsWith(last);
}

/** Where each line that was sent stands in `source` now, from 1. One that was changed since stands nowhere. */
export function findLines(source: string, lines: readonly PromptLine[]): (number | undefined)[] {
  const { body } = splitFrontMatter(source);
  const head = source.slice(0, source.length - body.length);
  let number = head.split("\n").length;
  const free = new Set(
    personaSections(body, "").flatMap(({ id, text }) =>
      text.split(/(?<=\n)/).map((line) => ({ section: id, text: line.trim(), number: number++ })),
    ),
  );
  const found = lines.map(({ section, text }) => {
    if (section !== "greeting" && section !== "examples") return undefined;
    const opening = text.trim().split("\n")[0]?.slice(0, 20) ?? "";
    const key = head.split("\n").findIndex((line) => line.startsWith(`${section}:`));
    return key >= 0 && head.includes(opening) ? key + 1 : undefined;
  });
  // First each within its own section, so that a line which is gone cannot take its twin's place.
  for (const anywhere of [false, true]) {
    for (const [at, line] of lines.entries()) {
      if (found[at] || !isInBody(line)) continue;
      const near = [...free].filter(({ section }) => anywhere || section === line.section);
      const sent = line.text.trim();
      const match = near.find(({ text }) => text === sent) ?? near.find(({ text }) => fills(text, sent));
      if (match) free.delete(match);
      found[at] = match?.number;
    }
  }
  return found;
}
