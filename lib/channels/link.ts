import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Adapter, Environment, Listener } from "./adapter";
import { ADAPTERS } from "./adapters";
import { admit } from "./admit";
import { Chats, type Held } from "./chats";
import { waitingChats } from "./deliveries";
import { toFault } from "./faults";
import { noteError } from "./store";
import { backoff } from "./timing";

/** A connection that has lasted this long starts the pauses afresh. */
const STEADY_MS = 60_000;
/** In first pauses. Refused credentials are still tried, since an app may be switched on later. */
const AFTER_REFUSAL = 300;

/** A channel that this server holds: its connection, which is made again whenever it fails, and its chats. */
export class Link {
  readonly held: Held;
  private readonly stopping = new AbortController();
  private readonly ended: Promise<void>;
  private chats: Chats | undefined;
  private expiry: NodeJS.Timeout;

  constructor(
    held: Omit<Held, "signal">,
    private readonly env: Environment,
  ) {
    this.held = { ...held, signal: this.stopping.signal };
    // Each chat at work listens to it.
    setMaxListeners(0, this.stopping.signal);
    // A server that cannot renew its lease must be silent by the time that another takes over.
    this.expiry = setTimeout(() => this.stopping.abort(), held.timing.leaseMs).unref();
    this.ended = this.stayConnected();
  }

  /** False if the lease is lost. */
  async renew(): Promise<boolean> {
    const { publisher, lease, timing, signal } = this.held;
    if (signal.aborted || !(await lease.update({ held_until: Date.now() + timing.leaseMs }))) return false;
    this.expiry.refresh();
    for (const chat of await waitingChats(publisher.db, lease.channel)) this.chats?.wake(chat);
    return true;
  }

  async stop(): Promise<void> {
    clearTimeout(this.expiry);
    this.stopping.abort();
    await Promise.all([this.ended, this.chats?.settled()]);
    await this.held.lease.release();
  }

  private async connect(adapter: Adapter): Promise<void> {
    const { publisher, channel, lease, signal } = this.held;
    this.chats ??= new Chats(this.held, adapter);
    const { chats } = this;
    const listener: Listener = {
      async connected(name) {
        await lease.update({ state: "connected", name });
        for (const chat of await waitingChats(publisher.db, channel.id)) chats.wake(chat);
      },
      async receive(message) {
        await admit(publisher.db, channel.id, message, adapter.locale);
        chats.wake(message.chat);
      },
    };
    signal.throwIfAborted();
    await adapter.listen(listener, signal);
  }

  private async stayConnected(): Promise<void> {
    const { publisher, channel, lease, timing, signal } = this.held;
    let adapter: Adapter | undefined;
    for (let failures = 0; !signal.aborted; failures++) {
      const began = Date.now();
      const fault = await (async () => {
        adapter ??= await ADAPTERS[channel.kind](channel, this.env);
        await this.connect(adapter);
      })().catch((error) => toFault(error, channel.secret));
      if (signal.aborted) return;
      if (Date.now() - began > STEADY_MS) failures = 0;
      const isRefused = fault?.nature === "credentials";
      try {
        if (fault) await noteError(publisher.db, channel.id, fault.text);
        await lease.update({ state: isRefused ? "refused" : fault ? "retrying" : "connecting" });
      } catch {
        // Without the database the lease runs out, and that is what Settings then shows.
      }
      const pause = isRefused ? AFTER_REFUSAL * timing.retryMs : fault?.waitMs || backoff(timing, failures);
      // A service that asks for a new connection gets it at once, unless it keeps asking.
      if (fault || failures > 0) await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }
}
