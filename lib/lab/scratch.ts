import fs from "node:fs";
import path from "node:path";
import { ChatFolder } from "@/lib/agent/chat-folder";
import type { Services } from "@/lib/agent/input";
import { listNames } from "@/lib/workspace/files";
import { copyTree, removeTree } from "@/lib/workspace/tree";
import { LAB_ACTOR } from "./variant";

const FOLDER = "lab";

/** The memories and files of one sample or conversation, which no other sees. */
export class Scratch {
  /** For its turns. */
  readonly services: Services & { memoryOwner: string };

  constructor(services: Services, run: string, name: string) {
    const key = `${run}.${name}`;
    this.services = { ...services, dataDir: path.join(services.dataDir, FOLDER, key), memoryOwner: `lab:${key}` };
  }

  async copyFrom(other: Scratch): Promise<void> {
    const { db, dataDir, memoryOwner } = this.services;
    const rows = (await other.memories()).map((row) => ({ ...row, actor: memoryOwner }));
    if (rows.length > 0) await db.insertInto("memories").values(rows).execute();
    if (fs.existsSync(other.services.dataDir)) copyTree(other.services.dataDir, dataDir);
  }

  async clear(): Promise<void> {
    const { db, dataDir, memoryOwner } = this.services;
    // Asked first, since most samples remember nothing and a write takes the lock.
    if ((await this.memories()).length > 0) await db.deleteFrom("memories").where("actor", "=", memoryOwner).execute();
    removeTree(dataDir);
  }

  private memories() {
    const { db, memoryOwner } = this.services;
    return db.selectFrom("memories").selectAll().where("actor", "=", memoryOwner).execute();
  }
}

/** What a run's unfinished conversations keep for a resume, and what a crash left. */
export async function clearScratchOf({ db, dataDir }: Services, run: string): Promise<void> {
  await db.deleteFrom("memories").where("actor", "like", `lab:${run}.%`).execute();
  const folder = path.join(dataDir, FOLDER);
  for (const name of listNames(folder)) if (name.startsWith(`${run}.`)) removeTree(path.join(folder, name));
}

/** The folder that all samples shared in version 1. A migration clears their memories. */
export function clearSharedFiles({ dataDir }: Services): Promise<void> {
  return new ChatFolder(dataDir, LAB_ACTOR.id).erase();
}
