import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export const BOT_TOKEN = "7001:AAE-made-up_token_for_the_stand-in00";
const BOT = { id: 7001, is_bot: true, first_name: "Shop", username: "shop_bot" };

interface Params {
  offset?: number;
  timeout?: number;
  chat_id?: string | number;
  text?: string;
  parse_mode?: string;
  reply_parameters?: { message_id: number };
}

interface Refusal {
  code: number;
  description: string;
  retryAfter?: number;
}

/**
 * The Bot API as its manual has it: an update returns until a higher offset confirms it, a poll waits, a second poll
 * ends the first with 409, and a text must fit, and go to a chat that has written. Close it after use.
 */
export async function startTelegram() {
  let updates: { update_id: number; message: object }[] = [];
  let poll: { outgoing: ServerResponse; timer: NodeJS.Timeout } | undefined;
  let [lastUpdate, lastMessage, quietUntil] = [500, 0, 0];
  const chats = new Set<string>();
  const refusals = new Map<string, Refusal[]>();
  const sent: { chat: string; text: string; replyTo?: number }[] = [];
  const state = { token: BOT_TOKEN, hasWebhook: false, conflicts: 0, impatient: 0, calls: [] as string[] };

  const answer = (outgoing: ServerResponse, result: unknown) => void outgoing.end(JSON.stringify({ ok: true, result }));
  function refuse(outgoing: ServerResponse, { code, description, retryAfter }: Refusal): void {
    if (retryAfter) quietUntil = Date.now() + retryAfter * 1000;
    const parameters = retryAfter && { retry_after: retryAfter };
    outgoing.writeHead(code).end(JSON.stringify({ ok: false, error_code: code, description, parameters }));
  }
  function endPoll(how: (outgoing: ServerResponse) => void): void {
    const open = poll;
    poll = undefined;
    clearTimeout(open?.timer);
    if (open && !open.outgoing.destroyed) how(open.outgoing);
  }
  const flush = (): void => endPoll((outgoing) => answer(outgoing, updates.slice(0, 100)));

  function getUpdates({ offset = 0, timeout = 0 }: Params, outgoing: ServerResponse) {
    if (state.hasWebhook)
      return refuse(outgoing, {
        code: 409,
        description: "Conflict: can't use getUpdates method while webhook is active",
      });
    endPoll((earlier) => {
      state.conflicts++;
      refuse(earlier, { code: 409, description: "Conflict: terminated by other getUpdates request" });
    });
    updates = updates.filter(({ update_id }) => update_id >= offset);
    poll = { outgoing, timer: setTimeout(flush, timeout * 1000) };
    if (updates.length > 0) flush();
  }

  function sendMessage({ chat_id, text = "", parse_mode, reply_parameters }: Params, outgoing: ServerResponse) {
    const bad = (why: string): void => refuse(outgoing, { code: 400, description: `Bad Request: ${why}` });
    if (Date.now() < quietUntil) state.impatient++;
    if (!chats.has(String(chat_id))) return bad("chat not found");
    if (!text.trim()) return bad("message text is empty");
    if (!text.isWellFormed()) return bad("strings must be encoded in UTF-8");
    if (text.length > 4096) return bad("message is too long");
    if (parse_mode) return bad("can't parse entities");
    sent.push({ chat: String(chat_id), text, replyTo: reply_parameters?.message_id });
    answer(outgoing, { message_id: ++lastMessage, from: BOT, text });
  }

  const server = createServer(async (incoming, outgoing) => {
    const [, token, method = ""] = /^\/bot([^/]+)\/(\w+)$/.exec(incoming.url ?? "") ?? [];
    const params = (await json(incoming).catch(() => ({}))) as Params;
    state.calls.push(method);
    const refusal = token === state.token ? refusals.get(method)?.shift() : { code: 401, description: "Unauthorized" };
    if (refusal) refuse(outgoing, refusal);
    else if (method === "getMe") answer(outgoing, BOT);
    else if (method === "getUpdates") getUpdates(params, outgoing);
    else if (method === "sendMessage") sendMessage(params, outgoing);
    else if (method === "sendChatAction") answer(outgoing, true);
    else refuse(outgoing, { code: 404, description: "Not Found" });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  function deliver<Message extends object>(message: Message): Message {
    updates.push({ update_id: ++lastUpdate, message });
    flush();
    return message;
  }

  return {
    url: `http://127.0.0.1:${port}`,
    port,
    state,
    sent,
    deliver,
    /** Without a group it is a private message. The rest of `more` is laid over it. */
    write(user: number, text: string | undefined, more: { group?: number; [field: string]: unknown } = {}) {
      const { group, language = "en", name = `User ${user}`, ...rest } = more;
      const chat = group ? { id: group, type: "supergroup" } : { id: user, type: "private" };
      const from = { id: user, is_bot: false, first_name: name, username: `user${user}`, language_code: language };
      chats.add(String(chat.id));
      return deliver({ message_id: ++lastMessage, date: Math.floor(Date.now() / 1000), chat, from, text, ...rest });
    },
    textsTo: (chat: number): string[] => sent.filter((one) => one.chat === String(chat)).map(({ text }) => text),
    unconfirmed: (): number => updates.length,
    isPolled: (): boolean => poll !== undefined && !poll.outgoing.destroyed,
    refuseNext: (method: string, ...next: Refusal[]): void => void refusals.set(method, next),
    dropConnections: (): void => server.closeAllConnections(),
    close(): void {
      endPoll(() => undefined);
      server.close().closeAllConnections();
    },
  };
}
