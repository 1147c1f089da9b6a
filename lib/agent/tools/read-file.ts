import { z } from "zod";
import { folderOf, linesOf } from "../chat-folder";
import { defineTool, type Tool } from "./tool";

export const readFile: Tool = defineTool({
  name: "read_file",
  description: "Read a text file in this chat's folder, with line numbers.",
  schema: z.object({
    path: z.string().min(1),
    start_line: z.int().min(1).optional(),
    end_line: z.int().min(1).optional(),
  }),
  concurrent: true,
  run({ path, start_line: start = 1, end_line: end }, context) {
    const lines = linesOf(folderOf(context).read(path));
    if (lines.length === 0) return "(empty file)";
    const chosen = lines.slice(start - 1, end);
    if (chosen.length === 0) throw new Error(`that range is empty. The file has lines 1 to ${lines.length}.`);
    const numbered = chosen.map((line, index) => `${start + index}\t${line.replace(/\n$/, "")}`);
    if (chosen.length < lines.length) numbered.push(`[The file has ${lines.length} lines.]`);
    return numbered.join("\n");
  },
});
