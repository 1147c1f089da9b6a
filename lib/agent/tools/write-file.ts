import { z } from "zod";
import { folderOf } from "../chat-folder";
import { defineTool, type Tool } from "./tool";

export const writeFile: Tool = defineTool({
  name: "write_file",
  description: "Write or append to a text file in this chat's folder. The user can download it.",
  // Strict, because ignoring a guess such as `append: true` would overwrite the file.
  schema: z.strictObject({
    path: z.string().min(1),
    content: z.string(),
    mode: z.enum(["write", "append"]).optional(),
  }),
  overwrites: ({ path, mode }, context) => (mode !== "append" && folderOf(context).exists(path) ? path : undefined),
  run({ path, content, mode }, context) {
    const folder = folderOf(context);
    const appends = mode === "append" && folder.exists(path);
    folder.write(path, appends ? folder.read(path) + content : content);
    return `${appends ? "Appended" : "Wrote"} ${Buffer.byteLength(content)} bytes to ${path}.`;
  },
});
