import { AppError } from "@/lib/errors";
import { CUSTOM, findPreset, presetAt } from "./presets";

/** Where requests go. The key belongs to this base URL and to no other. */
export interface Endpoint {
  /** The connection's id, which chats and config.yaml name. It says nothing of how the server behaves. */
  provider: string;
  /** The kind of server: a preset's id, or "embedded". */
  server: string;
  baseUrl: string;
  /** Empty for a server that wants none. */
  apiKey: string;
  /** Sent with every request. They may hold the key, so they are never shown. */
  headers?: Record<string, string>;
}

/** Adds what follows from the kind of server. A hosted service is known by its address, even when saved as Custom. */
export function toEndpoint({ provider, server: chosen, baseUrl, apiKey }: Endpoint): Endpoint {
  const atAddress = presetAt(baseUrl);
  const server = chosen === CUSTOM.id && atAddress.needsKey ? atAddress.id : chosen;
  const headers = apiKey ? findPreset(server)?.keyHeaders?.(apiKey) : undefined;
  return { provider, server, baseUrl, apiKey, ...(headers && { headers }) };
}

/** A path of the server's own API, which lies beside /v1. */
export function nativeUrl({ baseUrl }: Endpoint, path: string): string {
  return baseUrl.replace(/\/v1$/, "") + path;
}

const LOCAL_HOST = /^(localhost|[\d.]+|\[[\da-f:]+\]|[^/]+:\d+)(?=[:/]|$)/i;

/** Accepts an address as people paste it, and never adds /v1, which not every provider uses. */
export function normaliseBaseUrl(pasted: string, variable?: string): string {
  const text = pasted.trim();
  const address = text.includes("://") ? text : `${LOCAL_HOST.test(text) ? "http" : "https"}://${text}`;
  const url = URL.canParse(address) ? new URL(address) : null;
  // The address is shown on screen, so it must not be a hiding place for a secret; nor does the error repeat it.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new AppError("bad_base_url", 400, [
      `${variable ?? "The base URL"} must be an http or https address with no password or query, such as https://api.example.com/v1.`,
      `${variable ?? "接口地址"} 必须是不含密码和查询参数的 http 或 https 地址，例如 https://api.example.com/v1。`,
    ]);
  }
  const path = url.pathname.split("/").filter(Boolean).join("/");
  return url.origin + (path && `/${path}`).replace(/\/chat\/completions$/, "");
}

export function normaliseKey(pasted: string, variable?: string): string {
  const key = pasted.trim().replace(/^Bearer\s+/i, "");
  if (/^[ -~]*$/.test(key)) return key;
  throw new AppError("bad_key", 400, [
    `${variable ?? "The API key"} holds a character that no key has. Copy it from the provider again.`,
    `${variable ?? "API 密钥"} 含有密钥中不会出现的字符。请从服务商处重新复制。`,
  ]);
}
