import type { Database } from "@/lib/db/schema";
import type { LinkState } from "./types";

/** One server's hold on one channel. Each step is one conditional write, so that two servers cannot both have it. */
export class Lease {
  constructor(
    private readonly db: Database,
    readonly channel: string,
    readonly holder: string,
  ) {}

  private get row() {
    return this.db.updateTable("channels").where("id", "=", this.channel);
  }

  async take(until: number): Promise<boolean> {
    const free = this.row.where("held_until", "<=", Date.now());
    const taking = free.set({ holder: this.holder, held_until: until, state: "connecting" });
    return (await taking.returning("id").executeTakeFirst()) !== undefined;
  }

  /** False once another has taken over. */
  async update(values: { held_until?: number; state?: LinkState; name?: string; holder?: "" }): Promise<boolean> {
    const own = this.row.where("holder", "=", this.holder);
    return (await own.set(values).returning("id").executeTakeFirst()) !== undefined;
  }

  async release(): Promise<void> {
    await this.update({ held_until: 0, holder: "" });
  }
}
