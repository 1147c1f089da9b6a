import { splitAtHeadings } from "./headings";

/** How long a section's text stays the same, which decides what a provider can cache. */
export type Stability = "stable" | "changing" | "turn";

export interface SectionText {
  id: string;
  title: string;
  /** The file, or other place, that the text came from. */
  source: string;
  stability: Stability;
  text: string;
}

/** A section as it was sent. Its text is `start` to `end` of the message at index `message` of the body. */
export interface Section extends Omit<SectionText, "text"> {
  tokens: number;
  message: number;
  start: number;
  end: number;
}

function slugOf(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "intro"
  );
}

/** The section that an entry of `skip` names: a heading's text, with "~2" for its second occurrence. */
export function sectionIdOf(entry: string): string {
  const occurrence = /~\d+$/.exec(entry)?.[0] ?? "";
  return `persona:${slugOf(entry.slice(0, entry.length - occurrence.length))}${occurrence}`;
}

/** A persona's body, split at its headings. An id follows its heading, so that it survives edits elsewhere. */
export function personaSections(body: string, source: string): SectionText[] {
  const seen = new Map<string, number>();
  return splitAtHeadings(body).map(({ title, text }) => {
    const slug = slugOf(title);
    const occurrence = (seen.get(slug) ?? 0) + 1;
    seen.set(slug, occurrence);
    return { id: `persona:${slug}${occurrence > 1 ? `~${occurrence}` : ""}`, title, source, stability: "stable", text };
  });
}
