import type { Api } from "grammy";
import type { Message, UserFromGetMe } from "grammy/types";
import { type Bilingual, parseLocale } from "@/lib/text/locale";
import type { CreateAdapter, Incoming } from "./adapter";
import { ChannelFault, serviceAddress, slowDown, turnedDown, unreachable } from "./faults";

const NAME: Bilingual = ["Telegram", " Telegram "];
const POLL_SECONDS = 25;
const NOT_TEXT = [
  ...["animation", "audio", "contact", "dice", "document", "location", "photo", "poll", "sticker", "story"],
  ...["video", "video_note", "voice"],
];

/** grammY's types name a polyfill, though it takes any signal. */
type Signal = Parameters<Api["getMe"]>[0];

function refusal(code: number, description: string, retryAfter?: number): ChannelFault {
  if (code === 401 || code === 404) {
    return new ChannelFault("credentials", [
      "Telegram does not accept this bot token. Get the current one from @BotFather, and replace the secret.",
      "Telegram 不接受这个机器人令牌。请从 @BotFather 获取最新的令牌，然后更换凭证。",
    ]);
  }
  if (code === 409 && /webhook/i.test(description)) {
    return new ChannelFault("passing", [
      "This bot has a webhook, so Telegram sends its messages to another program. Remove it with the Bot API's deleteWebhook, or use another bot.",
      "这个机器人设置了 webhook，Telegram 会把消息发给别的程序。请用 Bot API 的 deleteWebhook 将其删除，或换一个机器人。",
    ]);
  }
  if (code === 409) {
    return new ChannelFault("passing", [
      "Another program is reading this bot's messages, and Telegram allows only one. Stop that program, or use another bot.",
      "另一个程序正在读取这个机器人的消息，而 Telegram 只允许一个。请停止那个程序，或换一个机器人。",
    ]);
  }
  return code === 429 ? slowDown(NAME, retryAfter ?? 5) : turnedDown(NAME, code, description);
}

/** Undefined for what is not meant for the bot: other bots, news of the chat itself, and a group's own talk. */
function toIncoming(message: Message, bot: UserFromGetMe): Incoming | undefined {
  const { from, chat, message_id, text } = message;
  // Whoever writes as a group or a channel shares one sender's id with all others who do.
  if (!from || from.is_bot || message.sender_chat) return undefined;
  if (text === undefined && !NOT_TEXT.some((kind) => kind in message)) return undefined;
  const mention = new RegExp(`(?:(?<=^/\\S+)|(?<![\\w/]))@${bot.username}(?!\\w)`, "gi");
  const isGroup = chat.type !== "private";
  const isAddressed = mention.test(text ?? message.caption ?? "") || message.reply_to_message?.from?.id === bot.id;
  if (isGroup && !isAddressed) return undefined;
  return {
    // Not the update's id, which Telegram may start afresh after a quiet week.
    id: `${chat.id}:${message_id}`,
    chat: String(chat.id),
    from: { sender: String(from.id), ...(isGroup && { group: String(chat.id), replyTo: message_id }) },
    name: [from.first_name, from.last_name].filter(Boolean).join(" "),
    handle: from.username ? `@${from.username} · ${from.id}` : String(from.id),
    locale: from.language_code ? parseLocale(from.language_code) : undefined,
    text: text === undefined ? null : isGroup || text.startsWith("/") ? text.replace(mention, "") : text,
    sentAt: message.date * 1000,
  };
}

export const createTelegram: CreateAdapter = async ({ secret }, env) => {
  const apiRoot = serviceAddress(env, "SOULSCOPE_TELEGRAM_URL", "https://api.telegram.org");
  // This build of grammY calls the global fetch, which follows the proxy settings.
  const { Api, GrammyError, HttpError } = await import("grammy/web");
  const api = new Api(secret, { apiRoot, timeoutSeconds: POLL_SECONDS + 15 });
  function fail(error: unknown): never {
    if (error instanceof GrammyError) throw refusal(error.error_code, error.description, error.parameters.retry_after);
    throw unreachable(NAME, error instanceof HttpError ? error.error : error);
  }

  return {
    maxLength: 4096,
    locale: "en",
    // Not bot.start(), which deletes another program's webhook and hides failures by retrying.
    async listen(listener, signal) {
      const bot = await api.getMe(signal as Signal).catch(fail);
      let offset: number | undefined;
      for (let isFirst = true; !signal.aborted; isFirst = false) {
        const wanted = { offset, timeout: isFirst ? 0 : POLL_SECONDS, allowed_updates: ["message" as const] };
        const updates = await api.getUpdates(wanted, signal as Signal).catch(fail);
        if (isFirst) await listener.connected(`@${bot.username}`);
        for (const { update_id, message } of updates) {
          const incoming = message && toIncoming(message, bot);
          if (incoming) await listener.receive(incoming);
          offset = update_id + 1;
        }
        // An offset that is kept would hide updates whose ids have started afresh.
        if (updates.length === 0) offset = undefined;
      }
    },
    // As plain text, since one stray mark makes Telegram refuse a formatted message whole.
    async send({ sender, group, replyTo }, text, signal) {
      const reply_parameters = replyTo ? { message_id: replyTo, allow_sending_without_reply: true } : undefined;
      const options = { reply_parameters, link_preview_options: { is_disabled: true } };
      await api.sendMessage(group ?? sender, text, options, signal as Signal).catch(fail);
    },
    async showTyping({ sender, group }, signal) {
      await api.sendChatAction(group ?? sender, "typing", {}, signal as Signal).catch(fail);
    },
  };
};
