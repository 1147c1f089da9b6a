import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Publisher } from "@/lib/publish/publisher";
import type { Adapter, Address } from "./adapter";
import { answer, LATE_MS } from "./answer";
import { type Delivery, nextDelivery, saveWork, type Work } from "./deliveries";
import { toFault } from "./faults";
import type { Lease } from "./lease";
import { findPerson } from "./people";
import { splitText } from "./split";
import { type Channel, isOn, listChannels, noteError } from "./store";
import { backoff, type Timing } from "./timing";

const TYPING_MS = 4500;
const GRACE_MS = 2000;

export interface Held {
  publisher: Publisher;
  channel: Channel;
  lease: Lease;
  timing: Timing;
  /** Aborted when this server lets the channel go. */
  signal: AbortSignal;
}

/** Works through a channel's stored messages: each chat's in order, and the chats side by side. */
export class Chats {
  private readonly working = new Map<string, { hasNews: boolean; ended?: Promise<void> }>();
  /** A message on its way gets a moment more, or the next holder could not know that it arrived. */
  private readonly sending = new AbortController();

  constructor(
    private readonly held: Held,
    private readonly adapter: Adapter,
  ) {
    setMaxListeners(0, this.sending.signal);
    held.signal.addEventListener("abort", () => setTimeout(() => this.sending.abort(), GRACE_MS).unref());
  }

  wake(chat: string): void {
    const { publisher, channel, signal } = this.held;
    const isAtWork = this.working.has(chat);
    const worker = this.working.get(chat) ?? { hasNews: true };
    worker.hasNews = true;
    if (isAtWork || signal.aborted) return;
    this.working.set(chat, worker);
    worker.ended = (async () => {
      try {
        while (worker.hasNews && !signal.aborted) {
          worker.hasNews = false;
          const delivery = await nextDelivery(publisher.db, channel.id, chat);
          if (delivery && (await this.advance(delivery))) worker.hasNews = true;
        }
      } catch (error) {
        // The message stays stored, and the next renewal of the lease wakes its chat.
        if (!signal.aborted) await this.report(error);
      } finally {
        this.working.delete(chat);
      }
    })();
  }

  async settled(): Promise<void> {
    await Promise.all([...this.working.values()].map(({ ended }) => ended));
  }

  private async report(error: unknown): Promise<void> {
    const { publisher, channel } = this.held;
    if (!(await this.isHeld().catch(() => true))) return;
    const fault = toFault(error, channel.secret);
    console.error(`A message on a channel could not be answered yet: ${fault.message}`);
    await noteError(publisher.db, channel.id, fault.text).catch(() => undefined);
  }

  /** Asked before each step, so that a change made on any server stops the next message. */
  private async isHeld(): Promise<boolean> {
    const { publisher, channel, lease } = this.held;
    const [now] = await listChannels(publisher.db, { id: channel.id });
    return now !== undefined && isOn(now) && now.holder === lease.holder;
  }

  /** Takes one step, which is an answer or one part of it, and stores it. False if this server may take no more. */
  private async advance({ id, chat, work }: Delivery): Promise<boolean> {
    const { publisher, channel, lease, timing, signal } = this.held;
    const { db } = publisher;
    const save = (next: Work | null) => saveWork(db, lease, id, next?.unsent?.length === 0 ? null : next);
    if (!(await this.isHeld())) return false;
    const person = await findPerson(db, channel.id, work.from.sender);
    if (!person || (person.standing !== "allowed" && !work.isForAnyone)) return save(null);

    if (!work.unsent) {
      const begun = { ...work, attempts: [...work.attempts.slice(-8), Date.now()] };
      if (!(await save(begun))) return false;
      const asked = { id, chat, work: begun, channel, person };
      const { texts, tellsDays } = await this.typing(work.from, () => answer(publisher, asked, signal));
      const unsent = texts.flatMap((text) => splitText(text, this.adapter.maxLength));
      return save({ ...work, text: null, attempts: [], unsent, tellsDays });
    }

    const [part = "", ...unsent] = work.unsent;
    try {
      await this.adapter.send(work.from, part, this.sending.signal);
    } catch (error) {
      signal.throwIfAborted();
      const { nature, text, waitMs } = toFault(error, channel.secret);
      await noteError(db, channel.id, text);
      const [first = Date.now()] = work.attempts;
      if (nature === "final" || first < Date.now() - LATE_MS) return save(null);
      if (!(await save({ ...work, attempts: [first, ...work.attempts.slice(-8)] }))) return false;
      await sleep(waitMs || backoff(timing, work.attempts.length), undefined, { signal });
      return true;
    }
    const isSaved = await save({ ...work, attempts: [], unsent, tellsDays: undefined });
    if (work.tellsDays)
      await db.updateTable("channel_people").set({ told_days: work.tellsDays }).where("id", "=", person.id).execute();
    await sleep(timing.gapMs, undefined, { signal });
    return isSaved;
  }

  private async typing<T>(to: Address, work: () => Promise<T>): Promise<T> {
    const show = (): void => void this.adapter.showTyping?.(to, this.held.signal).catch(() => undefined);
    // Not at once, since a refusal or a command takes no time.
    const timers = [setTimeout(show, TYPING_MS / 15), setInterval(show, TYPING_MS)];
    return work().finally(() => timers.forEach(clearTimeout));
  }
}
