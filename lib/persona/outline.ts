import { type Block, splitAtHeadings } from "@/lib/prompt/headings";
import { personaSections, sectionIdOf } from "@/lib/prompt/sections";
import type { ParsedPersona } from "./format";

export interface OutlineEntry extends Block {
  /** The id of its section in a request. */
  id: string;
  /** What stands for it in `skip`. */
  name: string;
  /** In the whole file, counted from 1. */
  line: number;
  on: boolean;
}

export function outlineOf(source: string, { body, settings }: ParsedPersona): OutlineEntry[] {
  const firstLine = source.split("\n").length - body.split("\n").length + 1;
  const skipped = new Set(settings.skip.map(sectionIdOf));
  const sections = personaSections(body, "");
  return splitAtHeadings(body).flatMap((block, index) => {
    if (!block.text.trim()) return [];
    const id = sections[index]?.id ?? "";
    const written = (block.title || "intro") + (/~\d+$/.exec(id)?.[0] ?? "");
    const name = sectionIdOf(written) === id ? written : id.slice("persona:".length);
    return { ...block, id, name, line: firstLine + block.line, on: !skipped.has(id) };
  });
}

/** The body without the headings that are switched off. */
export function sentBody({ body, settings }: ParsedPersona): string {
  const skipped = new Set(settings.skip.map(sectionIdOf));
  return personaSections(body, "")
    .flatMap(({ id, text }) => (skipped.has(id) ? [] : text))
    .join("");
}
