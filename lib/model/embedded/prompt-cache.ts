import { createHash } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/errors";

const DEFAULT_MEGABYTES = 2000;
/** No write takes this long, so an older scratch file was left by a process that died. */
const SCRATCH_LIFE_MS = 10 * 60_000;

/** Whose text a state holds. Both are digests. A persona's state has no chat. */
export interface Owner {
  actor: string;
  chat?: string;
}

export interface CacheEntry {
  file: string;
  model: string;
  owner: Owner;
  /** The digest of its tokens. */
  content: string;
}

export interface CacheSettings {
  folder: string;
  maxBytes: number;
}

export const digest = (data: string | Uint32Array): string =>
  createHash("sha256").update(data).digest("hex").slice(0, 16);

export function ownerOf(actorId: string, chatId?: string): Owner {
  return { actor: digest(actorId), chat: chatId === undefined ? undefined : digest(chatId) };
}

/** An owner with no chat stands for all of that actor's states. */
export type Whose = Owner[] | "all";

export function covers(whose: Whose, { actor, chat }: Owner): boolean {
  return whose === "all" || whose.some((one) => one.actor === actor && (!one.chat || one.chat === chat));
}

export function cacheSettings(dataDir: string, env: { SOULSCOPE_PROMPT_CACHE_MB?: string }): CacheSettings {
  const megabytes = env.SOULSCOPE_PROMPT_CACHE_MB?.trim() || `${DEFAULT_MEGABYTES}`;
  if (!/^\d{1,9}$/.test(megabytes)) {
    throw new AppError("bad_setting", 400, [
      `SOULSCOPE_PROMPT_CACHE_MB is "${megabytes}". Give a whole number of megabytes, or 0 to keep nothing on disk.`,
      `SOULSCOPE_PROMPT_CACHE_MB 的值是“${megabytes}”。请填写整数（单位 MB），或填 0 表示不在磁盘上保存。`,
    ]);
  }
  return { folder: path.resolve(dataDir, "prompt-cache", "v1"), maxBytes: Number(megabytes) * 1e6 };
}

const ENTRY_NAME = /^(\w+)\.(\w+)\.(\w+)\.(\w+)\.state$/;
const NO_CHAT = "persona";

/**
 * The folder of prompts that a model has read. A file's name says all that is needed to find or delete it,
 * so several processes share the folder with no index and no lock.
 */
export class PromptCache {
  constructor(readonly settings: CacheSettings) {}

  entry(model: string, owner: Owner, content: string): CacheEntry {
    const name = `${model}.${owner.actor}.${owner.chat ?? NO_CHAT}.${content}.state`;
    return { file: path.join(this.settings.folder, name), model, owner, content };
  }

  async list(): Promise<CacheEntry[]> {
    return (await this.names()).flatMap((name) => {
      const [, model, actor = "", chat, content = ""] = ENTRY_NAME.exec(name) ?? [];
      return model ? this.entry(model, { actor, chat: chat === NO_CHAT ? undefined : chat }, content) : [];
    });
  }

  async bytes(): Promise<number> {
    return (await this.files()).reduce((sum, { size }) => sum + size, 0);
  }

  async forget(whose: Whose): Promise<void> {
    const theirs = (await this.list()).filter(({ owner }) => covers(whose, owner));
    await Promise.all(theirs.map(({ file }) => rm(file, { force: true })));
  }

  /** Deletes the states that were used longest ago, until the rest fit. */
  async trim(): Promise<void> {
    let room = this.settings.maxBytes;
    for (const { file, size, usedAt } of (await this.files()).sort((a, b) => b.usedAt - a.usedAt)) {
      const isState = file.endsWith(".state");
      if (isState) room -= size;
      if (isState ? room < 0 : Date.now() - usedAt > SCRATCH_LIFE_MS) await rm(file, { force: true });
    }
  }

  private names(): Promise<string[]> {
    return readdir(this.settings.folder).catch(() => []);
  }

  private async files(): Promise<{ file: string; size: number; usedAt: number }[]> {
    const ours = (await this.names()).filter((name) => /\.(state|scratch)$/.test(name));
    const found = ours.map(async (name) => {
      const file = path.join(this.settings.folder, name);
      const facts = await stat(file).catch(() => null);
      return facts ? [{ file, size: facts.size, usedAt: facts.mtimeMs }] : [];
    });
    return (await Promise.all(found)).flat();
  }
}
