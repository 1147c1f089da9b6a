import { AppError, messageOf, systemCode, toAppError } from "@/lib/errors";
// biome-ignore lint/style/noRestrictedImports: channels go out through the proxy, as models do
import { proxyFaultIn } from "@/lib/http/proxy/faults";
import type { Bilingual } from "@/lib/text/locale";
import type { Environment } from "./adapter";

/** Trying again helps with what is `passing`, and not with what is `final`. */
type Nature = "credentials" | "passing" | "final";

/** It keeps no cause, since causes reach the log and an SDK's may hold the secret. */
export class ChannelFault extends AppError {
  constructor(
    readonly nature: Nature,
    text: Bilingual,
    /** How long the service asked to be left alone. */
    readonly waitMs = 0,
  ) {
    super("channel_failed", 502, text);
  }
}

/** Whatever is stored, shown or logged of a failure passes here. A service may quote the request that it refuses. */
export function toFault(error: unknown, secret: string): ChannelFault {
  const hide = (text: string): string => text.replaceAll(secret.replace(/^\d+:/, ""), "…");
  const [english, chinese] = toAppError(error).text;
  const { nature, waitMs } = error instanceof ChannelFault ? error : { nature: "passing" as const, waitMs: 0 };
  return new ChannelFault(nature, [hide(english), hide(chinese)], waitMs);
}

/** A service's own words, as far as they are safe to show: long runs may be tokens, and addresses may carry them. */
export function quote(words: unknown): string {
  return String(words ?? "")
    .replace(/\w+:\/\/\S+|[!-~]{28,}/g, "…")
    .replace(/\p{Cc}+/gu, " ")
    .slice(0, 200);
}

function reasonOf(error: unknown): string {
  if (error instanceof Error && error.cause) return reasonOf(error.cause);
  if (error instanceof SyntaxError) return "not JSON";
  const code = systemCode(error);
  return code && !code.startsWith("UND_ERR") ? code : quote(messageOf(error));
}

export function unreachable([english, chinese]: Bilingual, cause: unknown): ChannelFault {
  const reason = reasonOf(cause);
  return new ChannelFault(
    "passing",
    proxyFaultIn(cause)?.text ?? [
      `The connection to ${english} failed (${reason}). If this lasts, check the server's network, and set HTTPS_PROXY if it needs a proxy.`,
      `与${chinese}的连接失败（${reason}）。如果一直如此，请检查服务器的网络；需要代理时请设置 HTTPS_PROXY。`,
    ],
  );
}

export function slowDown([english, chinese]: Bilingual, seconds: number): ChannelFault {
  const text: Bilingual = [
    `${english} had too many requests from this bot, so Soulscope waits ${seconds} s before the next.`,
    `这个机器人对${chinese}的请求过多，Soulscope 会等 ${seconds} 秒再发下一个。`,
  ];
  return new ChannelFault("passing", text, seconds * 1000);
}

export function turnedDown([english, chinese]: Bilingual, status: number, words: unknown): ChannelFault {
  const reason = `${status} ${quote(words)}`.trim();
  if (status >= 500 && status < 600)
    return new ChannelFault("passing", [
      `${english} had a fault of its own (${reason}).`,
      `对方（${chinese.trim()}）出了故障：${reason}。`,
    ]);
  return new ChannelFault("final", [
    `${english} refused a request (${reason}).`,
    `请求被${chinese}拒绝（${reason}）。`,
  ]);
}

/** A mistyped address is an error, and never a reason to use the real one. */
export function serviceAddress(env: Environment, variable: string, usual: string): string {
  const address = (env[variable]?.trim() || usual).replace(/\/+$/, "");
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new ChannelFault("final", [
    `${variable} is not an http:// or https:// address. Correct it or unset it, then restart.`,
    `${variable} 不是 http:// 或 https:// 地址。请改正或取消该变量，然后重启。`,
  ]);
}
