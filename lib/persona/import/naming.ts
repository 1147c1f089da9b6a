import { splitFrontMatter } from "@/lib/text/front-matter";

export const MAX_NAME_LENGTH = 80;
const MAX_SLUG_LENGTH = 48;

export function tidyName(name: string): string {
  const plain = name.replace(/\p{Cc}\[[\d;]*m/gu, "").replace(/[\s\p{Cc}]+/gu, " ");
  return [...plain.trim()].slice(0, MAX_NAME_LENGTH).join("").trim();
}

/** Letters of every script stay, so that a Chinese name is still readable as an id. */
export function toSlug(name: string): string {
  const words = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return [...(words ?? []).join("-").normalize("NFC")].slice(0, MAX_SLUG_LENGTH).join("").replace(/-$/, "");
}

/** Sets `name` and leaves every other line, comments included, as it was typed. */
export function withName(source: string, name: string): string {
  const { header, body } = splitFrontMatter(source);
  const isPlain = /^\p{L}[\p{L}\p{N} -]*$/u.test(name) && !/^(true|false|null)$/i.test(name);
  const indent = /^([ \t]*)[^\s#]/m.exec(header ?? "")?.[1] ?? "";
  const line = `${indent}name: ${isPlain ? name : JSON.stringify(name)}\n`;
  const old = new RegExp(`^${indent}["']?name["']?[ \\t]*[:：].*\\n(?:${indent}[ \\t]+\\S.*\\n)*`, "im");
  return `---\n${header && old.test(header) ? header.replace(old, () => line) : line + (header ?? "")}---\n${body}`;
}

/** "mario.Modelfile" gives "mario", and "tutor/SOUL.md" gives "tutor". */
export function nameFromPath(path: string): string {
  const stems = path
    .split(/[/\\]/)
    .slice(-2)
    .map((part) =>
      part.replace(/(?:(?:^|\.)(?:soul|modelfile|md|markdown|txt|json|csv|png|charx|jpe?g|v\d))+$|^modelfile\./gi, ""),
    );
  return stems.findLast((stem) => /[\p{L}\p{N}]/u.test(stem)) ?? "";
}
