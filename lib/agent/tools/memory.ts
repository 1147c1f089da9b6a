import { z } from "zod";
import { memoriesOf } from "../memory/section";
import { MAX_MEMORY_LENGTH, type Memory } from "../memory/types";
import { defineTool, type Tool } from "./tool";

const PAGE_SIZE = 20;

const toLine = ({ id, text }: Memory): string => `[${id}] ${text}`;

function toPage(found: readonly Memory[], page: number): string {
  const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const more = found.length - page * PAGE_SIZE;
  if (shown.length === 0) return found.length > 0 ? `No such page: there are ${found.length} in all.` : "None found.";
  return [...shown.map(toLine), ...(more > 0 ? [`${more} more from page ${page + 1}.`] : [])].join("\n");
}

function required(value: string | undefined, name: string): string {
  if (value?.trim()) return value;
  throw new Error(`this action needs "${name}"`);
}

export const memory: Tool = defineTool({
  name: "memory",
  description: "Your notes on this user, kept across chats: write one, search them, read them, or forget one.",
  schema: z.object({
    action: z.enum(["write", "search", "read", "forget"]),
    text: z
      .string()
      .max(MAX_MEMORY_LENGTH * 4)
      .optional()
      .describe(`write: one fact, up to ${MAX_MEMORY_LENGTH} characters. search: keywords, which must all match`),
    id: z.string().max(100).optional().describe("From search or read. forget needs it; read without it lists all"),
    page: z.int().min(1).optional(),
  }),
  async run({ action, text, id, page = 1 }, context) {
    const store = memoriesOf(context);
    if (action === "search") return toPage(await store.search(required(text, "text")), page);
    if (action === "read") return id ? toLine(await store.get(id)) : toPage((await store.list()).reverse(), page);
    if (action === "forget") return `Forgot ${toLine(await store.forget(required(id, "id")))}`;
    const { memory: kept, added } = await store.add(required(text, "text"));
    return `${added ? "Kept" : "Already kept"} ${toLine(kept)}`;
  },
});
