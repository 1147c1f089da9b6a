import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { type Actor, OWNER } from "@/lib/actor";
import { AppError } from "@/lib/errors";

export interface AccessOptions {
  /** The address that the server listens on. */
  host: string;
  publicUrl?: URL;
  /** The owner's token, where the environment fixes it. */
  token?: string;
  findStudent?(token: string): Promise<Actor | null>;
  /** Undefined for a text that is no persona's key, and null for one that looks like one and is unknown. */
  findKey?(secret: string): Promise<Actor | null | undefined>;
}

export interface Access {
  /** Null where the person at the machine is the owner, with no login. */
  token: string | null;
  /** Throws unless the request is addressed to this server and comes from its own pages or from a program. */
  checkSource(request: Request): void;
  /** Checks the address alone, and gives the site that sent the request, where that is another. */
  foreignOrigin(request: Request): string | undefined;
  /** The one place that decides who is asking. Null is a stranger. */
  identify(request: Request): Promise<Actor | null>;
  /** The Set-Cookie value that signs a browser in, or null for a wrong token. */
  signIn(request: Request, token: string): string | null;
}

const COOKIE_SECONDS = 30 * 24 * 60 * 60;

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

function sameSecret(given: string | undefined, expected: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(expected));
}

function parseUrl(text: string): URL | null {
  return URL.canParse(text) ? new URL(text) : null;
}

function hostOf(request: Request): string {
  return (request.headers.get("host") ?? new URL(request.url).host).toLowerCase();
}

/** Browsers share cookies between ports, so two servers on one machine need two names. */
function cookieName(request: Request): string {
  return `soulscope${/:(\d+)$/.exec(hostOf(request))?.[1] ?? ""}`;
}

/** The same on every port, since the servers of one school share their students. */
const STUDENT_COOKIE = "soulscope-student";

/** The Set-Cookie value that seats a student, or with null lets them leave. */
export function studentCookie(request: Request, token: string | null): string {
  const secure = request.headers.get("origin")?.startsWith("https:") ? "; Secure" : "";
  return `${STUDENT_COOKIE}=${token ?? ""}; Path=/; Max-Age=${token ? COOKIE_SECONDS : 0}; HttpOnly; SameSite=Lax${secure}`;
}

function readCookie(request: Request, name: string): string | undefined {
  const prefix = `${name}=`;
  const pairs = request.headers.get("cookie")?.split(/;\s*/);
  return pairs?.find((pair) => pair.startsWith(prefix))?.slice(prefix.length);
}

function foreign(header: "Host" | "Origin", value: string): AppError {
  return new AppError(header === "Host" ? "foreign_host" : "foreign_origin", 403, [
    `Soulscope does not answer to the ${header} "${value}". Open the address that it printed at start or, behind a proxy, name the proxy's address with --public-url.`,
    `Soulscope 不接受 ${header}“${value}”。请打开启动时显示的地址；如果使用代理，请用 --public-url 指明代理的地址。`,
  ]);
}

export function createAccess({ host, publicUrl, token: fixedToken, findStudent, findKey }: AccessOptions): Access {
  const onLoopback = isLoopback(host);
  const token = fixedToken?.trim() || (onLoopback && !publicUrl ? null : randomBytes(24).toString("base64url"));
  const cookieValue = createHmac("sha256", token ?? "")
    .update("owner")
    .digest("base64url");

  function isOwnOrigin(origin: URL | null, target: URL): boolean {
    if (!origin) return false;
    if (origin.origin === publicUrl?.origin || origin.host === target.host) return true;
    return isLoopback(origin.hostname) && isLoopback(target.hostname) && origin.port === target.port;
  }

  function foreignOrigin(request: Request): string | undefined {
    const named = hostOf(request);
    const target = /^[\w.:[\]-]+$/.test(named) ? parseUrl(`http://${named}`) : null;
    // On a network the machine goes by names that it cannot know; there the token stops DNS rebinding.
    if (!target || (onLoopback && !isLoopback(target.hostname) && target.hostname !== publicUrl?.hostname)) {
      throw foreign("Host", named);
    }
    const origin = request.headers.get("origin");
    return origin === null || isOwnOrigin(parseUrl(origin), target) ? undefined : origin;
  }

  return {
    token,
    foreignOrigin,
    checkSource(request) {
      const origin = foreignOrigin(request);
      if (origin !== undefined) throw foreign("Origin", origin);
    },
    async identify(request) {
      const authorization = request.headers.get("authorization") ?? "";
      const bearer = /^Bearer +(.+)$/i.exec(authorization)?.[1];
      // Whoever comes as a visitor or with a key is that and no more, even on the owner's machine.
      if (/^Visitor\b/i.test(authorization)) {
        const secret = /^Visitor +([\w-]{20,100})$/i.exec(authorization)?.[1];
        return secret ? { role: "visitor", id: secret } : null;
      }
      const holder = bearer && !(token && sameSecret(bearer, token)) ? await findKey?.(bearer) : undefined;
      if (holder !== undefined) return holder;
      // First, so that a teacher can try a class as a student on the machine that serves it.
      const seated = readCookie(request, STUDENT_COOKIE);
      const student = seated && (await findStudent?.(seated));
      if (student) return student;
      if (token === null) return OWNER;
      return sameSecret(bearer, token) || sameSecret(readCookie(request, cookieName(request)), cookieValue)
        ? OWNER
        : null;
    },
    signIn(request, given) {
      if (token !== null && !sameSecret(given.trim(), token)) return null;
      const secure = publicUrl?.protocol === "https:" && hostOf(request) === publicUrl.host ? "; Secure" : "";
      return `${cookieName(request)}=${cookieValue}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax${secure}`;
    },
  };
}
