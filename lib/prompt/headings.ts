export interface Block {
  /** The heading's text, or "" for what stands before the first heading. */
  title: string;
  level: number;
  /** The heading and what follows it, with its trailing blank lines: joined, the blocks are the document again. */
  text: string;
  /** Counted from 0. */
  line: number;
}

/** Splits Markdown at its `#` headings, but not at such lines inside a code fence or a comment. */
export function splitAtHeadings(markdown: string): Block[] {
  const blocks: Block[] = [];
  let fence = "";
  let inComment = false;
  for (const [line, text] of markdown.split(/(?<=\n)/).entries()) {
    const heading = fence || inComment ? null : /^ {0,3}(#{1,6})[ \t\u3000]+(\S.*)/.exec(text);
    const [, marks, rest = ""] = /^\s*(`{3,}|~{3,})(.*)/.exec(text) ?? [];
    if (fence) fence = marks?.startsWith(fence) && !rest.trim() ? "" : fence;
    else if (marks && !inComment && !rest.includes("`")) fence = marks;
    else if (inComment || text.trimStart().startsWith("<!--")) inComment = !text.includes("-->");

    const current = blocks.at(-1);
    if (current && !heading) current.text += text;
    else {
      const title = heading?.[2]?.trimEnd().replace(/ #+$/, "").trim() ?? "";
      blocks.push({ title, level: heading?.[1]?.length ?? 0, text, line });
    }
  }
  return blocks.filter((block) => block.text);
}
