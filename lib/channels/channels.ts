import type { Messenger, Recipient } from "@/lib/agent/messenger";
import type { Publisher } from "@/lib/publish/publisher";

export class Channels implements Messenger {
  constructor(readonly publisher: Publisher) {}

  /** For a process that serves. */
  start(): void {}

  async changed(): Promise<void> {}

  async close(): Promise<void> {}

  async recipients(): Promise<Recipient[]> {
    return [];
  }

  async send(_recipient: string, _text: string, _signal: AbortSignal): Promise<void> {}
}
