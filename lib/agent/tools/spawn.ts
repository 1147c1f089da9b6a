import { z } from "zod";
import { defineTool, type Tool } from "./tool";

export const spawn: Tool = defineTool({
  name: "spawn",
  description:
    "Give a separate task to a sub-agent, and get its answer. It has your tools but none of this conversation.",
  schema: z.object({
    task: z.string().min(1).describe("Everything that it needs to know"),
    label: z.string().max(60).optional(),
  }),
  delegates: true,
  concurrent: true,
  timeoutMs: 15 * 60_000,
  async run({ task, label }, { delegate }) {
    const { text, reason } = await delegate({ member: label || "sub-agent", as: "self", task });
    return reason === "stop" ? text : `${text}\n[The sub-agent did not finish: ${reason}.]`;
  },
});
