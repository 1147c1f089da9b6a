import { expect, test } from "vitest";
import { describeProxies } from ".";
import { proxyFor, readProxySettings } from "./settings";

const BOTH = { HTTP_PROXY: "plain.test:1", HTTPS_PROXY: "secure.test:2" };
const route = (url: string, env: Record<string, string>) => proxyFor(readProxySettings(env), new URL(url))?.address;

test("each scheme has its own variable, in either case, and lower case wins", () => {
  expect(route("http://a.test", BOTH)).toBe("http://plain.test:1");
  expect(route("https://a.test", BOTH)).toBe("http://secure.test:2");
  expect(route("https://a.test", { ...BOTH, https_proxy: "lower.test:3" })).toBe("http://lower.test:3");
  expect(route("https://a.test", { ...BOTH, https_proxy: " " })).toBe("http://secure.test:2");
  expect(route("https://a.test", { Https_Proxy: '"https://mixed.test/"' })).toBe("https://mixed.test");
  expect(route("http://a.test", { HTTPS_PROXY: "secure.test:2" })).toBeUndefined();
});

test.each([
  "localhost",
  "LOCALHOST.",
  "app.localhost",
  "127.0.0.1",
  "127.9.9.9",
  "0.0.0.0",
  "[::1]",
  "[::ffff:127.0.0.1]",
])("%s is never proxied", (host) =>
  expect(route(`http://${host}:11434`, { ...BOTH, NO_PROXY: "other.test" })).toBeUndefined(),
);

test.each([
  ["a.test", "https://a.test", "https://aa.test"],
  [".A.test", "https://deep.in.a.test", "https://a.test.b.test"],
  ["b.test; *.a.test", "https://a.test", "https://localhost.test"],
  ["b.test, a.test:443", "https://a.test", "http://a.test"],
  ["192.0.2.0/25", "http://192.0.2.127:11434", "http://192.0.2.128"],
  ["192.0.2.1,192.0.2.0/99,2.2", "http://192.0.2.1", "http://192.0.2.2"],
  ["2001:db8::/64", "http://[2001:db8::5]", "http://[2001:db8:1::5]"],
  ["[2001:db8::1]:81", "http://[2001:db8::1]:81", "http://[2001:db8::1]"],
  ["b.test,*:80", "http://a.test", "https://a.test"],
])("NO_PROXY=%s covers %s and not %s", (no_proxy, direct, proxied) => {
  expect(route(direct, { ...BOTH, no_proxy })).toBeUndefined();
  expect(route(proxied, { ...BOTH, no_proxy })).toBeDefined();
});

test.each(["s3%23c/r%40t:", "s3#c/r@t:"])("the password %s is read, and is no part of the address", (password) => {
  expect(readProxySettings({ HTTPS_PROXY: `http://me:${password}@p.test:8` }).https).toMatchObject({
    address: "http://p.test:8",
    login: { username: "me", password: "s3#c/r@t:" },
  });
});

test.each(["ftp://me:secret@p.test", "me:secret@p.test:99999", "http://me:secret", "me:secret@", "p.test/proxy.pac"])(
  "%s is refused by name, without its password",
  (HTTPS_PROXY) => {
    const [line] = describeProxies({ HTTPS_PROXY });
    expect(line).toMatch(/^HTTPS_PROXY \(.+\) is not a proxy address/);
    expect(line).not.toContain("secret");
  },
);
