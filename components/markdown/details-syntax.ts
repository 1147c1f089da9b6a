import type { TokenizerExtension } from "marked";
import { LIMITS } from "./limits";

// The two tags are blocks of their own, and `fold` pairs them. So what lies between is lexed like any other text:
// only its tail while it grows, and a tag inside a fence is code.

const TAG = /<details(\s[^<>\n]{0,200})?>/.source;
const SUMMARY = /\s*<summary(?:\s[^<>\n]{0,200})?>\s*([\s\S]*?)(?:\s*<\/summary> *|(?=\n[ \t]*\n|<\/details>)|$)/
  .source;
/** A sentence that only begins with the tag opens nothing. */
const OPENER = new RegExp(`^ {0,3}${TAG}(?:${SUMMARY}| *(?=\\n|$))`, "i");
const CLOSER = /^ *<\/details>(?= *(?:\n|$|<\/?details))/i;
export const DETAILS_TAG = /\n {0,3}<details[\s>]|<\/details>(?= *(?:\n|$|<\/?details))/i;
const TAG_OR_BLANK_LINE = new RegExp(`(${DETAILS_TAG.source})|\\n[ \\t]*\\n`, "i");

/** GitHub formats no Markdown in a summary, so models write its emphasis in HTML. */
function titleOf(summary: string): string {
  return summary
    .replace(/^#{1,6} +/, "")
    .replace(/^<(h[1-6])>(.*)<\/\1>$/i, "$2")
    .replace(/<(b|strong)> *([^\n]+?) *<\/\1>/gi, "**$2**")
    .replace(/<(i|em)> *([^\n]+?) *<\/\1>/gi, "*$2*")
    .replace(/<code>([^<`\n]+)<\/code>/gi, "`$1`");
}

export const detailsTags: TokenizerExtension = {
  name: "details",
  level: "block",
  start(source) {
    const next = TAG_OR_BLANK_LINE.exec(source);
    return next?.[1] ? next.index + Number(next[1].startsWith("\n")) : undefined;
  },
  tokenizer(source) {
    const closer = CLOSER.exec(source)?.[0];
    if (closer) return { type: "detailsEnd", raw: closer };
    const [raw, attributes = "", summary = ""] = OPENER.exec(source) ?? [];
    if (!raw) return undefined;
    return { type: "details", raw, title: titleOf(summary), unfolded: /\sopen(?![\w-])/i.test(attributes) };
  },
};

const BARE_OPENER = new RegExp(`^ *${TAG} *$`, "i");
/** Within a summary: half of any tag, or emphasis that has not closed. */
const OPEN_IN_SUMMARY = /<(b|strong|i|em|code|h[1-6])>(?!.*<\/(?:\1|summary)>).*$|<\/?\w*$/i;

/** Drops the end of a growing text while it may yet become one of these tags. */
export function withoutOpenTag(text: string): string {
  const start = text.lastIndexOf("\n") + 1;
  const line = text.slice(start);
  if (line.length > LIMITS.paragraphLength || !line.includes("<")) return text;
  const [tail, name = "", attributes] = /<\/?([a-z]*)( [^<>]{0,200})?$/.exec(line.toLowerCase()) ?? [];
  const isOurs = ["details", "summary"].some((known) => (attributes ? known === name : known.startsWith(name)));
  const kept = tail && isOurs ? line.slice(0, -tail.length) : line;
  return text.slice(0, start) + kept.replace(/<summary/i.test(kept) ? OPEN_IN_SUMMARY : BARE_OPENER, "");
}
