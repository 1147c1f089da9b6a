import { BlockList, isIP } from "node:net";
import { unescape as percentDecode } from "node:querystring";

type Environment = Readonly<Record<string, string | undefined>>;

export interface ProxySetting {
  /** As it was spelt. */
  variable: string;
  /** Without the name and the password, so it may be shown. */
  address: string;
  usable: boolean;
  login?: { username: string; password: string };
}

export interface ProxySettings {
  http?: ProxySetting;
  https?: ProxySetting;
  exceptions: string[];
}

export const PROXY_VARIABLE = /^(https?|no)_proxy$/i;

const LOOPBACK = ["localhost", "127.0.0.0/8", "0.0.0.0", "::1", "::"];

/** Lower case wins, as with curl. Windows keeps whatever mixture was typed. */
function lookUp(env: Environment, name: string): { variable: string; value: string } | undefined {
  const spellings = [name, ...Object.keys(env).filter((key) => key.toLowerCase() === name)];
  return spellings.map((variable) => ({ variable, value: env[variable]?.trim() ?? "" })).find(({ value }) => value);
}

function readProxy(env: Environment, name: string): ProxySetting | undefined {
  const found = lookUp(env, name);
  if (!found) return undefined;
  const { variable } = found;
  // cmd.exe's `set` keeps the quotes. The login is cut at the last @, since few people encode a password's # or /.
  const value = found.value.replace(/^"(.*)"$/, "$1");
  const [, scheme = "http", userInfo, rest = ""] = /^(?:([a-z][a-z\d]*):\/\/)?(?:(.*)@)?(.*)$/is.exec(value) ?? [];
  const text = `${scheme.replace(/^socks(5h)?$/i, "socks5")}://${rest}`;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url?.host || !/^(https?|socks5):$/.test(url.protocol) || url.pathname.length > 1) {
    // Where the @ was forgotten, a password stands in the place of the port.
    return { variable, address: `${scheme}://${rest.replace(/:(?!\d{1,5}(\/|$)).*/s, ":…")}`, usable: false };
  }
  const [username = "", ...password] = userInfo?.split(":").map((part) => percentDecode(part)) ?? [];
  const login = userInfo ? { username, password: password.join(":") } : undefined;
  return { variable, address: `${url.protocol}//${url.host}`, usable: true, login };
}

export function readProxySettings(env: Environment): ProxySettings {
  const listed = lookUp(env, "no_proxy")?.value.toLowerCase() ?? "";
  const exceptions = listed.match(/[^\s,;"]+/g) ?? [];
  return { http: readProxy(env, "http_proxy"), https: readProxy(env, "https_proxy"), exceptions };
}

const family = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

function inRange(address: string, range: string): boolean {
  const [start = "", length] = range.split("/");
  const most = family(start) === "ipv6" ? 128 : 32;
  const bits = length ? Number(length) : most;
  if (!isIP(start) || !Number.isInteger(bits) || bits < 0 || bits > most) return false;
  const list = new BlockList();
  list.addSubnet(start, bits, family(start));
  return list.check(address, family(address));
}

/** An entry is `*`, a name with all below it, an address or a range, and may end in a port. */
function covers(entry: string, url: URL): boolean {
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const bare = (text: string): string => text.replace(/^\*?\.|[[\]]|\.$/g, "");
  const [host, wanted] = [bare(url.hostname), bare(name)];
  if (wanted === "*") return true;
  return isIP(host) ? inRange(host, wanted) : `.${host}`.endsWith(`.${wanted}`);
}

/** Undefined means a direct connection. */
export function proxyFor({ http, https, exceptions }: ProxySettings, url: URL): ProxySetting | undefined {
  if ([...LOOPBACK, ...exceptions].some((entry) => covers(entry, url))) return undefined;
  return url.protocol === "https:" ? https : http;
}
