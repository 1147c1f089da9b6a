import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";

export const SMTP_PASSWORD = "pa55-of-the-test";

/** A mail server on loopback. It has no TLS, knows one login, and refuses addresses that begin with "nobody". */
export async function startSmtp(options: SMTPServerOptions = {}) {
  const mails: { to: string[]; raw: string; isSecure: boolean }[] = [];
  const logins: string[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth({ username, password = "" }, _session, done) {
      logins.push(password);
      if (password === SMTP_PASSWORD) done(null, { user: username });
      else done(new Error(`${password} is wrong`));
    },
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith("nobody") ? new Error(`No such user, ${SMTP_PASSWORD}`) : undefined),
    async onData(stream, { envelope, secure }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream), isSecure: secure });
      done();
    },
    ...options,
  });
  // A client that refuses the certificate hangs up.
  server.on("error", () => undefined);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const env = {
    SMTP_HOST: "127.0.0.1",
    SMTP_PORT: String((server.server.address() as AddressInfo).port),
    SMTP_USER: "me@example.org",
    SMTP_PASSWORD,
  };
  return { env, mails, logins, server, close: () => new Promise<void>((resolve) => server.close(resolve)) };
}
