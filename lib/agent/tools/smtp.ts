import MailComposer from "nodemailer/lib/mail-composer";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { messageOf } from "@/lib/errors";
import type { Smtp } from "./smtp-settings";

// nodemailer's connection, and not its transport, which cannot be stopped half way.

const CONNECT_MS = 15_000;
const MAX_QUOTED = 300;

export interface Mail {
  to: string[];
  subject: string;
  text: string;
}

export interface Delivery {
  accepted: string[];
  /** Each address with the server's reason. */
  refusals: string[];
}

/** A server may repeat what it was sent, in the clear or as it was encoded. */
function quoted(text: string, { login }: Smtp): string {
  const base64 = (plain: string): string => Buffer.from(plain).toString("base64");
  const secrets = login ? [base64(`\0${login.user}\0${login.pass}`), base64(login.pass), login.pass] : [];
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text).slice(0, MAX_QUOTED);
}

function explain(error: unknown, smtp: Smtp, isHandedOver: boolean): string {
  const { code, responseCode } = error as SMTPConnection.SMTPError;
  if (code === "EAUTH")
    return "nothing was sent. The mail server refused the login: check SMTP_USER and SMTP_PASSWORD.";
  const reason = quoted(messageOf(error), smtp);
  if (code === "ETLS") return `nothing was sent, and no password. The mail server gave no trusted TLS: ${reason}`;
  if (isHandedOver && !responseCode)
    return `the mail server did not confirm it, so it may or may not have been sent: ${reason}`;
  return `nothing was sent. ${smtp.host}:${smtp.port}: ${reason}`;
}

/** Throws unless the server takes it for at least one recipient. */
export async function sendMail(
  smtp: Smtp,
  { to: listed, subject, text }: Mail,
  signal: AbortSignal,
): Promise<Delivery> {
  const { host, port, from, login, isImplicitTls, isLoopback } = smtp;
  const to = [...new Set(listed)];
  const composer = new MailComposer({ from, to, subject, text, disableFileAccess: true, disableUrlAccess: true });
  const message = await composer.compile().build();
  signal.throwIfAborted();
  const connection = new SMTPConnection({
    host,
    port,
    secure: isImplicitTls,
    requireTLS: Boolean(login) && !isLoopback,
    // A server on this machine has no certificate that anyone vouches for.
    tls: { rejectUnauthorized: !isLoopback },
    connectionTimeout: CONNECT_MS,
    greetingTimeout: CONNECT_MS,
  });
  let isHandedOver = false;
  let stop = (): void => undefined;
  try {
    const sent = await new Promise<SMTPConnection.SentMessageInfo>((resolve, reject) => {
      stop = () => reject(signal.reason);
      signal.addEventListener("abort", stop);
      // A fault is reported before the end that it causes, but perhaps in the same tick.
      connection.on("error", reject).on("end", () => setImmediate(reject, new Error("the connection was closed")));
      const send = (error?: Error | null): void => {
        isHandedOver = !error;
        if (error) reject(error);
        else
          connection.send({ from: from.address, to }, message, (fault, info) =>
            fault || !info ? reject(fault) : resolve(info),
          );
      };
      connection.connect((error) => (login && !error ? connection.login({ ...login }, send) : send(error)));
    });
    const reasonFor = (recipient: string): string =>
      quoted(sent.rejectedErrors?.find((error) => error.recipient === recipient)?.response ?? "no reason given", smtp);
    connection.quit();
    return { accepted: sent.accepted, refusals: sent.rejected.map((one) => `${one} (${reasonFor(one)})`) };
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(explain(error, smtp, isHandedOver));
  } finally {
    signal.removeEventListener("abort", stop);
    connection.close();
  }
}
