import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, statfs, utimes } from "node:fs/promises";
import path from "node:path";
import type { LlamaContextSequence as Sequence } from "node-llama-cpp";
import { type CacheEntry, digest, type Owner, type PromptCache } from "../prompt-cache";
import { readLayout, reframe } from "./state-file";

/** A cache must never take the room that the database needs. */
const FREE_DISK_BYTES = 1e9;

export interface SavedState extends CacheEntry {
  tokens: Uint32Array;
}

/**
 * Moves one model's sequences to and from files. Nothing here throws: a state that cannot be written
 * or read is a prompt to read again.
 */
export class States {
  private known = new Map<string, SavedState>();

  /** `model` stands for the weights and the library, since a state from another can crash the process. */
  constructor(
    private readonly cache: PromptCache,
    private readonly model: string,
    private readonly bytesPerToken: number,
  ) {}

  get saved(): SavedState[] {
    return [...this.known.values()];
  }

  /** Other processes add and delete states too. */
  async refresh(): Promise<void> {
    const found = new Map<string, SavedState>();
    for (const entry of await this.cache.list()) {
      if (entry.model !== this.model) continue;
      const tokens = this.known.get(entry.file)?.tokens ?? (await readLayout(entry.file).catch(() => null))?.tokens;
      if (tokens && digest(tokens) === entry.content) found.set(entry.file, { ...entry, tokens });
      else await discard(entry.file);
    }
    this.known = found;
  }

  /** Keeps what the sequence holds. A chat has one state, so its older one goes. */
  async keep(sequence: Sequence, owner: Owner): Promise<void> {
    if (sequence.nextTokenIndex * this.bytesPerToken > this.cache.settings.maxBytes / 2) return;
    const scratch = await this.setAside(sequence);
    if (!scratch) return;
    const { file } = this.cache.entry(this.model, owner, digest(Uint32Array.from(sequence.contextTokens)));
    const older = this.saved.filter((state) => owner.chat && sameChat(state.owner, owner));
    await Promise.all(older.map((state) => discard(state.file)));
    await rename(scratch, file).catch(() => discard(scratch));
    await this.cache.trim().catch(() => {});
    await this.refresh();
  }

  /** Marks a state as used, which keeps it when room is short. */
  async touch({ file }: SavedState): Promise<void> {
    await utimes(file, new Date(), new Date()).catch(() => {});
  }

  async restore(state: SavedState, sequence: Sequence): Promise<void> {
    if (await this.load(state.file, sequence)) return this.touch(state);
    this.known.delete(state.file);
    await discard(state.file);
  }

  /** Writes a sequence to a scratch file, for `takeBack`. */
  async setAside(sequence: Sequence): Promise<string | null> {
    const file = this.scratch();
    try {
      await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
      const { bavail, bsize } = await statfs(path.dirname(file));
      if (bavail * bsize < sequence.nextTokenIndex * this.bytesPerToken + FREE_DISK_BYTES) return null;
      await sequence.saveStateToFile(file);
      return file;
    } catch {
      await discard(file);
      return null;
    }
  }

  async takeBack(file: string, sequence: Sequence | undefined): Promise<void> {
    if (sequence) await this.load(file, sequence);
    await discard(file);
  }

  private async load(file: string, sequence: Sequence): Promise<boolean> {
    const { totalSequences } = sequence.context;
    const reframed = this.scratch();
    try {
      await sequence.clearHistory();
      const layout = await readLayout(file);
      const fits = layout.sequences === totalSequences;
      if (!fits) await reframe(file, layout, totalSequences, reframed);
      await sequence.loadStateFromFile(fits ? file : reframed, { acceptRisk: true });
      return true;
    } catch {
      return false;
    } finally {
      await discard(reframed);
    }
  }

  private scratch(): string {
    return path.join(this.cache.settings.folder, `${randomUUID()}.scratch`);
  }
}

export const sameChat = (a: Owner | undefined, b: Owner | undefined): boolean =>
  a?.actor === b?.actor && a?.chat === b?.chat;

const discard = (file: string): Promise<void> => rm(file, { force: true }).catch(() => {});
