import { isIPv4 } from "node:net";
import { z } from "zod";
import type { Bilingual } from "@/lib/text/locale";

/** One bare address: no name, list, comment or line break. A refinement, since its pattern would cost tokens. */
export const address = z
  .string()
  .max(254)
  .refine((text) => /^[\w.+'-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i.test(text), "expected one address, as name@example.org");

export interface Smtp {
  host: string;
  port: number;
  from: { name: string; address: string };
  login?: { user: string; pass: string };
  /** TLS from the first byte, in place of STARTTLS. */
  isImplicitTls: boolean;
  isLoopback: boolean;
}

const SUBMISSION_PORT = 587;
const IMPLICIT_TLS_PORT = 465;

function senderIn(text: string): Smtp["from"] | undefined {
  const [, name = "", bare = text] = /^"?([^<>"\p{Cc}]*?)"?\s*<(.+)>$/u.exec(text) ?? [];
  return address.safeParse(bare).success ? { name, address: bare } : undefined;
}

/** A problem says what to set, and never repeats a value. */
export function readSmtp(env: Record<string, string | undefined>): Smtp | { problem: Bilingual } {
  const [named, user, pass] = [env.SMTP_HOST?.trim().toLowerCase(), env.SMTP_USER?.trim(), env.SMTP_PASSWORD];
  if (!named) return { problem: ["Set SMTP_HOST and SMTP_FROM", "设置 SMTP_HOST 和 SMTP_FROM"] };
  if (!/^([\w.-]+|[\da-f:]*:[\da-f]*:[\da-f]*)$/.test(named))
    return { problem: ["Set SMTP_HOST to a host's name alone", "把 SMTP_HOST 设为不带协议和端口的主机名"] };
  const port = Number(env.SMTP_PORT?.trim() || SUBMISSION_PORT);
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    return { problem: ["Set SMTP_PORT to a number from 1 to 65535", "把 SMTP_PORT 设为 1 到 65535 之间的数字"] };
  if (!user !== !pass)
    return {
      problem: ["Set both SMTP_USER and SMTP_PASSWORD, or neither,", "同时设置 SMTP_USER 和 SMTP_PASSWORD，或都不设置"],
    };
  const from = senderIn(env.SMTP_FROM?.trim() || user || "");
  if (!from) return { problem: ["Set SMTP_FROM to the sender's address", "把 SMTP_FROM 设为发件人地址"] };
  // No resolver gets a say in where a password goes without TLS.
  const host = named === "localhost" ? "127.0.0.1" : named;
  return {
    host,
    port,
    from,
    login: user && pass ? { user, pass } : undefined,
    isImplicitTls: port === IMPLICIT_TLS_PORT,
    isLoopback: host === "::1" || (isIPv4(host) && host.startsWith("127.")),
  };
}
