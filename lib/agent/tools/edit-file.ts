import { z } from "zod";
import { normaliseText } from "@/lib/text/decode";
import { folderOf, linesOf } from "../chat-folder";
import { defineTool, type Tool } from "./tool";

const schema = z.object({
  path: z.string().min(1),
  new_text: z.string(),
  old_text: z.string().optional().describe("Must occur exactly once"),
  start_line: z.int().min(1).optional(),
  end_line: z.int().min(1).optional(),
});

/** The text that stays, on each side of the part to replace. */
type Kept = [before: string, after: string];

function aroundText(text: string, old: string): Kept {
  const at = text.indexOf(old);
  if (at < 0) throw new Error("old_text is not in the file. Copy it exactly, without the line numbers.");
  if (text.includes(old, at + 1))
    throw new Error("old_text occurs more than once. Include more of the text around it, so that it is unique.");
  return [text.slice(0, at), text.slice(at + old.length)];
}

function aroundLines(text: string, start: number, end: number, replacement: string): Kept {
  const lines = linesOf(text);
  if (end < start || end > lines.length)
    throw new Error(`there are no lines ${start} to ${end}. The file has ${lines.length} lines.`);
  const needsBreak = lines[end - 1]?.endsWith("\n") && replacement && !replacement.endsWith("\n");
  return [lines.slice(0, start - 1).join(""), (needsBreak ? "\n" : "") + lines.slice(end).join("")];
}

function kept(text: string, { old_text, new_text, start_line, end_line }: z.infer<typeof schema>): Kept {
  if (old_text && !start_line && !end_line) return aroundText(text, normaliseText(old_text));
  if (start_line && !old_text) return aroundLines(text, start_line, end_line ?? start_line, new_text);
  throw new Error("give either old_text, or start_line and end_line.");
}

export const editFile: Tool = defineTool({
  name: "edit_file",
  description: "Replace part of a file: either old_text, or the lines start_line to end_line.",
  schema,
  // Replacing everything is overwriting by another name.
  overwrites: (args, context) =>
    kept(folderOf(context).read(args.path), args).some((side) => side.trim()) ? undefined : args.path,
  run(args, context) {
    const folder = folderOf(context);
    const [before, after] = kept(folder.read(args.path), args);
    const text = before + args.new_text + after;
    folder.write(args.path, text);
    return `Edited ${args.path}. It now has ${linesOf(text).length} lines.`;
  },
});
