import { expect, onTestFinished, vi } from "vitest";
import type { ChannelKind, ChannelState, ChannelView } from "@/lib/channels/types";
import { type App, createApp } from "@/lib/server/app";
import { DING_APP, startDingTalk } from "./dingtalk-stand-in";
import { startPublished } from "./publishing";
import { BOT_TOKEN, startTelegram } from "./telegram-stand-in";

export const until = <T>(check: () => T | Promise<T>): Promise<T> => vi.waitFor(check, { timeout: 8000, interval: 10 });

type Options = Parameters<typeof startPublished>[0] & { secret?: string; isServing?: boolean };

/** A published persona with one channel. Both services are stand-ins, whichever the channel is. */
export async function startChannel(kind: ChannelKind, { secret, isServing = true, ...options }: Options = {}) {
  const [telegram, dingtalk] = await Promise.all([startTelegram(), startDingTalk()]);
  onTestFinished(() => void [telegram.close(), dingtalk.close()]);
  const env = { SOULSCOPE_TELEGRAM_URL: telegram.url, SOULSCOPE_DINGTALK_URL: dingtalk.url, ...options.env };
  const site = await startPublished({ files: { "personas/shop.md": "Sell bikes." }, ...options, env });
  const { owner, app } = site;
  site.provider.script({ text: "At nine." });
  function serve({ channels }: App): void {
    channels.timing = { leaseMs: 2000, retryMs: 40, gapMs: 0 };
    channels.start();
  }
  if (isServing) serve(app);
  const own = kind === "telegram" ? { secret: BOT_TOKEN } : DING_APP;
  const json = { kind, ...own, ...(secret && { secret }) };
  const { id: channel }: ChannelView = await owner.json(`/api/publications/${site.id}/channels`, { json });
  const view = async (): Promise<ChannelView> => (await owner.json("/api/channels"))[0];
  const personOf = (sender: string | number) =>
    until(async () => {
      const person = (await view()).people.find(({ handle }) => handle.endsWith(String(sender)));
      return person ?? Promise.reject(new Error(`${sender} has not asked`));
    });
  const decide = async (sender: string | number, standing: string) =>
    owner(`/api/channels/${channel}/people/${(await personOf(sender)).id}`, { method: "PUT", json: { standing } });
  /** Until all that was delivered has been dealt with. */
  const idle = () =>
    until(async () => {
      expect(telegram.unconfirmed() + dingtalk.unacknowledged()).toBe(0);
      expect(await app.db.selectFrom("channel_deliveries").selectAll().where("work", "is not", null).execute()).toEqual(
        [],
      );
    });

  return {
    ...site,
    ...{ telegram, dingtalk, channel, view, personOf, decide, idle },
    set: (change: object) => owner(`/api/channels/${channel}`, { method: "PUT", json: change }),
    reaches: (state: ChannelState) => until(async () => expect((await view()).state).toBe(state)),
    /** They have asked, been let in and been told what is kept, and nothing of it is left in `sent`. */
    async letIn(...senders: (string | number)[]): Promise<void> {
      for (const sender of senders) {
        const write = (text: string) =>
          kind === "telegram" ? telegram.write(Number(sender), text) : dingtalk.write(String(sender), text);
        write("/start");
        await decide(sender, "allowed");
        write("/start");
      }
      await idle();
      telegram.sent.length = dingtalk.sent.length = 0;
    },
    /** Another server on the same database. */
    async another(): Promise<App> {
      const other = await createApp(app.options);
      onTestFinished(() => other.close());
      serve(other);
      return other;
    },
  };
}
