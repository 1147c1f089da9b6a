import { z } from "zod";
import { defineTool, type Tool } from "./tool";

const PLAN_MARKS = { pending: "[ ]", in_progress: "[>]", done: "[x]" } as const;

// Each call gives the whole plan, so the history holds it and the server keeps nothing.
export const todo: Tool = defineTool({
  name: "todo",
  description: "Show the user your plan for a task of several steps. Send the whole list again when a step changes.",
  schema: z.object({
    items: z
      .array(
        z.object({
          text: z.string().min(1).max(500),
          status: z.enum(["pending", "in_progress", "done"]).default("pending"),
        }),
      )
      .min(1)
      .max(50),
  }),
  roles: ["owner", "api", "student"],
  run: ({ items }) => items.map(({ text, status }) => `${PLAN_MARKS[status]} ${text.replace(/\s+/g, " ")}`).join("\n"),
});
