import { AppError } from "@/lib/errors";
import type { ChannelKind } from "./types";

export interface Credentials {
  account: string;
  secret: string;
}

/** A Chinese keyboard gives a full-width colon, and a copy may bring spaces or invisible marks. */
const tidy = (typed: string): string => typed.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");

/** No refusal repeats what was typed. Both values go into addresses or headers, so nothing else passes. */
export function readCredentials(kind: ChannelKind, typed: { clientId?: string; secret: string }): Credentials {
  const secret = tidy(typed.secret);
  if (kind === "telegram") {
    const account = /^(\d{1,20}):[\w-]{20,200}$/.exec(secret)?.[1];
    if (account) return { account, secret };
    throw new AppError("bad_channel", 400, [
      "That is not a bot token. Copy all of it from @BotFather: digits, a colon, then about 35 characters.",
      "这不是机器人令牌。请从 @BotFather 完整复制：一串数字、一个冒号，再加约 35 个字符。",
    ]);
  }
  const account = tidy(typed.clientId ?? "");
  if (/^[\w-]{4,100}$/.test(account) && /^[!-~]{16,200}$/.test(secret) && account !== secret)
    return { account, secret };
  throw new AppError("bad_channel", 400, [
    "That is not a Client ID with its Client Secret. Copy both in full from the app's credentials page in DingTalk's developer console.",
    "这不是一对 Client ID 和 Client Secret。请在钉钉开发者后台的“凭证与基础信息”页完整复制这两项。",
  ]);
}
