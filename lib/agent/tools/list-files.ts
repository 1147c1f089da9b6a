import { z } from "zod";
import { folderOf, MAX_LISTED } from "../chat-folder";
import { defineTool, type Tool } from "./tool";

export const listFiles: Tool = defineTool({
  name: "list_files",
  description: "List the files in this chat's folder, including those that the user added.",
  schema: z.object({ path: z.string().describe('"." for all') }),
  concurrent: true,
  run({ path }, context) {
    const lines = folderOf(context)
      .list(path)
      .map((file) => `${file.path} (${file.bytes} bytes)`);
    if (lines.length === MAX_LISTED) lines.push("[There may be more. List a subfolder.]");
    return lines.join("\n") || "(no files)";
  },
});
