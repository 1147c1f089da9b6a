import { randomBytes } from "node:crypto";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { foldName } from "@/lib/workspace/files";
import { MAX_MEMORIES, MAX_MEMORY_LENGTH, type Memory, type Remembered } from "./types";

const foldText = (text: string): string => text.normalize("NFKC").toLowerCase();

/** One line, so that a memory cannot pass for a section of the prompt. */
function tidy(typed: string): string {
  const text = typed.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim();
  const length = [...text].length;
  if (length === 0) {
    throw new AppError("memory_empty", 400, [
      "The memory is empty. Write what to keep.",
      "记忆是空的。请写下要记住的内容。",
    ]);
  }
  if (length <= MAX_MEMORY_LENGTH) return text;
  throw new AppError("memory_too_long", 400, [
    `A memory holds ${MAX_MEMORY_LENGTH} characters, and this has ${length}. Shorten it, or split it.`,
    `一条记忆最多 ${MAX_MEMORY_LENGTH} 个字符，这条有 ${length} 个。请删减或拆分。`,
  ]);
}

/** What one persona remembers of one person. */
export class MemoryStore {
  private readonly owner: { actor: string; persona: string };

  constructor(
    private readonly db: Database,
    actor: string,
    persona: string,
  ) {
    this.owner = { actor, persona: foldName(persona) };
  }

  /** Oldest first. */
  list(): Promise<Memory[]> {
    return this.db
      .selectFrom("memories")
      .select(["id", "text", "created_at as createdAt"])
      .where((row) => row.and(this.owner))
      .orderBy("created_at")
      .orderBy("id")
      .execute();
  }

  async get(id: string): Promise<Memory> {
    const found = (await this.list()).find((memory) => memory.id === id);
    if (found) return found;
    throw new AppError("not_found", 404, [
      `There is no memory "${id}". It may have been deleted; look at the list again.`,
      `没有“${id}”这条记忆。它可能已被删除，请重新查看列表。`,
    ]);
  }

  /** Newest first. It matches here and not in SQL, where databases disagree on case and know nothing of width. */
  async search(query: string): Promise<Memory[]> {
    const keywords = foldText(query).split(/[\s,、;。]+/);
    return (await this.list()).filter(({ text }) => keywords.every((word) => foldText(text).includes(word))).reverse();
  }

  /** `createdAt` puts a deleted memory back in its place. */
  async add(typed: string, createdAt?: number): Promise<Remembered> {
    const [text, all] = [tidy(typed), await this.list()];
    const same = all.find((memory) => memory.text === text);
    if (same) return { memory: same, added: false };
    if (all.length >= MAX_MEMORIES) {
      throw new AppError("memory_full", 409, [
        `This persona has ${MAX_MEMORIES} memories, which is the limit. Delete one first.`,
        `这个人设的记忆已达 ${MAX_MEMORIES} 条的上限。请先删除一条。`,
      ]);
    }
    const id = randomBytes(4).toString("hex");
    const time = createdAt ?? Math.max(Date.now(), (all.at(-1)?.createdAt ?? 0) + 1);
    const inserted = await this.db
      .insertInto("memories")
      .values({ ...this.owner, id, text, created_at: time })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    // Another request wrote the same text in between, and the second pass finds it.
    return inserted ? { memory: { id, text, createdAt: time }, added: true } : this.add(text, createdAt);
  }

  async edit(id: string, typed: string): Promise<Memory> {
    const [text, memory] = [tidy(typed), await this.get(id)];
    if ((await this.list()).some((other) => other.text === text && other.id !== id)) {
      throw new AppError("memory_exists", 409, [
        "Another memory says the same. Delete this one instead.",
        "已有一条相同的记忆。可以直接删除这一条。",
      ]);
    }
    await this.db
      .updateTable("memories")
      .set({ text })
      .where((row) => row.and({ ...this.owner, id }))
      .execute();
    return { ...memory, text };
  }

  async forget(id: string): Promise<Memory> {
    const memory = await this.get(id);
    await this.db
      .deleteFrom("memories")
      .where((row) => row.and({ ...this.owner, id }))
      .execute();
    return memory;
  }
}
