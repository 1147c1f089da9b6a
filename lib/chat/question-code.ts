/** `text` is literal, `code` stands within a line, and `block` is a fenced block with its fences. */
export interface QuestionPiece {
  kind: "text" | "code" | "block";
  text: string;
}

const OPENING = /^ {0,3}(?:(`{3,})[^`]*|(~{3,})[^~]*)$/;
const INLINE = /(?<!`)(`{1,3})([^`\n](?:[^\n]{0,500}?[^`\n])??)\1(?!`)/g;

function splitInline(text: string): QuestionPiece[] {
  const pieces: QuestionPiece[] = [];
  let done = 0;
  for (const { 0: whole, 2: code = "", index } of text.matchAll(INLINE)) {
    pieces.push({ kind: "text", text: text.slice(done, index) }, { kind: "code", text: code });
    done = index + whole.length;
  }
  return [...pieces, { kind: "text", text: text.slice(done) }];
}

/** Finds the code in a question. No other Markdown counts there, and a mark that is never closed stays as typed. */
export function splitQuestion(question: string): QuestionPiece[] {
  const lines = question.split("\n");
  const pieces: QuestionPiece[][] = [];
  let done = 0;
  let open: { fence: string; at: number } | undefined;
  for (const [at, line] of lines.entries()) {
    if (!open) {
      const [, ticks, tildes] = OPENING.exec(line) ?? [];
      const fence = ticks ?? tildes;
      open = fence ? { fence, at } : undefined;
    } else if (/^ {0,3}(`+|~+)\s*$/.exec(line)?.[1]?.startsWith(open.fence)) {
      const block = lines.slice(open.at, at + 1).join("\n");
      pieces.push(splitInline(lines.slice(done, open.at).join("\n")), [{ kind: "block", text: block }]);
      [done, open] = [at + 1, undefined];
    }
  }
  pieces.push(splitInline(lines.slice(done).join("\n")));
  return pieces.flat().filter(({ text }) => text);
}
