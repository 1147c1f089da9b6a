import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Messenger, Recipient } from "@/lib/agent/messenger";
import { AppError, messageOf } from "@/lib/errors";
import type { Publisher } from "@/lib/publish/publisher";
import type { Adapter, Environment } from "./adapter";
import { ADAPTERS } from "./adapters";
import { dropOldDeliveries } from "./deliveries";
import { ChannelFault, toFault } from "./faults";
import { Lease } from "./lease";
import { Link } from "./link";
import { splitText } from "./split";
import { type Channel, isOn, listChannels, noteError } from "./store";
import { TIMING } from "./timing";

const TOPIC = "channels";
const SWEEP_MS = 10 * 60_000;
/** The longest that `send` waits when the service asks it to slow down. */
const MAX_WAIT_MS = 15_000;

const logFault = (error: unknown): void => console.error(`Channels could not reach the database: ${messageOf(error)}`);

/** Connects the channels whose lease this server can get. All that must outlive it is in SQL. */
export class Channels implements Messenger {
  timing = TIMING;
  private readonly links = new Map<string, Link>();
  private readonly closing = new AbortController();
  private heartbeat: NodeJS.Timeout | undefined;
  private syncing = Promise.resolve();
  private sweptAt = 0;

  constructor(
    readonly publisher: Publisher,
    private readonly env: Environment,
  ) {}

  /** For a process that serves. */
  start(): void {
    if (this.heartbeat) return;
    this.heartbeat = setInterval(() => this.sync(), this.timing.leaseMs / 4).unref();
    void (async () => {
      for await (const _ of this.publisher.bus.listen([TOPIC, "publications"], this.closing.signal)) await this.sync();
    })();
  }

  /** Call it after changing a channel. It takes effect here at once, and on other servers as they hear of it. */
  async changed(): Promise<void> {
    this.publisher.bus.publish(TOPIC);
    if (this.heartbeat) await this.sync();
  }

  async close(): Promise<void> {
    clearInterval(this.heartbeat);
    this.closing.abort();
    await this.syncing;
    await Promise.all([...this.links.keys()].map((id) => this.letGo(id).catch(logFault)));
  }

  private sync(): Promise<void> {
    this.syncing = this.syncing.then(() => this.holdWhatIsOn()).catch(logFault);
    return this.syncing;
  }

  private async letGo(id: string): Promise<void> {
    const link = this.links.get(id);
    this.links.delete(id);
    await link?.stop();
    this.publisher.bus.publish(TOPIC);
  }

  private async holdWhatIsOn(): Promise<void> {
    if (this.closing.signal.aborted) return;
    const { publisher, timing } = this;
    const wanted = (await listChannels(publisher.db)).filter(isOn);
    const keep = async ([id, link]: [string, Link]): Promise<void> => {
      const now = wanted.find((channel) => channel.id === id);
      // Saving a secret clears the error, so even the same one is tried at once.
      const isSame = now?.secret === link.held.channel.secret && (now.state !== "refused" || now.fault !== null);
      if (!isSame || !(await link.renew())) await this.letGo(id);
    };
    await Promise.all([...this.links].map(keep));
    for (const channel of wanted) {
      const isFree = channel.heldUntil <= Date.now();
      if (this.links.has(channel.id) || !isFree) continue;
      const lease = new Lease(publisher.db, channel.id, randomUUID());
      if (await lease.take(Date.now() + timing.leaseMs))
        this.links.set(channel.id, new Link({ publisher, channel, lease, timing }, this.env));
    }
    if (this.sweptAt > Date.now() - SWEEP_MS) return;
    this.sweptAt = Date.now();
    await dropOldDeliveries(publisher.db);
  }

  private async reachable() {
    const { db } = this.publisher;
    const channels = (await listChannels(db)).filter(isOn);
    const allowed = db.selectFrom("channel_people").selectAll().where("standing", "=", "allowed");
    const people = await allowed.orderBy("asked_at").execute();
    return channels.flatMap((channel) =>
      people.filter((person) => person.channel === channel.id).map((person) => ({ channel, person })),
    );
  }

  async recipients(): Promise<Recipient[]> {
    return (await this.reachable()).map(({ channel, person }) => ({
      id: person.id,
      channel: channel.kind,
      name: person.name,
    }));
  }

  /** To the person's private chat. It needs no connection, so any server can do it. */
  async send(recipient: string, text: string, signal: AbortSignal): Promise<void> {
    const found = (await this.reachable()).find(({ person }) => person.id === recipient);
    if (!found) {
      throw new AppError("not_found", 404, [
        "That person is not let in on any channel that is on. See Channels in Settings.",
        "没有任何启用中的渠道允许了这个人。请查看“设置”里的“渠道”。",
      ]);
    }
    if (!text.trim()) throw new AppError("bad_request", 400, ["The message is empty.", "消息是空的。"]);
    await this.sendParts(found.channel, found.person.sender, text, signal);
  }

  private async sendParts(channel: Channel, sender: string, text: string, signal: AbortSignal): Promise<void> {
    let [sent, total] = [0, 0];
    const sendPart = (adapter: Adapter, part: string): Promise<void> =>
      adapter.send({ sender }, part, signal).catch(async (error) => {
        if (!(error instanceof ChannelFault) || !error.waitMs || error.waitMs > MAX_WAIT_MS) throw error;
        await sleep(error.waitMs, undefined, { signal });
        await adapter.send({ sender }, part, signal);
      });
    try {
      const adapter = await ADAPTERS[channel.kind](channel, this.env);
      const parts = splitText(text, adapter.maxLength);
      total = parts.length;
      for (const part of parts) {
        if (sent > 0) await sleep(this.timing.gapMs, undefined, { signal });
        await sendPart(adapter, part);
        sent++;
      }
    } catch (error) {
      signal.throwIfAborted();
      const { text: why } = toFault(error, channel.secret);
      await noteError(this.publisher.db, channel.id, why);
      const sofar = sent
        ? [`Only ${sent} of ${total} parts were sent. `, `${total} 段中只发出了 ${sent} 段。`]
        : ["", ""];
      throw new ChannelFault("final", [sofar[0] + why[0], sofar[1] + why[1]]);
    }
  }
}
