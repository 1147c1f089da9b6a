import { expect, test } from "vitest";
import { TOKEN } from "@/lib/testing/classroom";
import { startPublished } from "@/lib/testing/publishing";

const [SHOP, BLOG, UNLISTED] = ["shop", "blog", "other"].map((name) => `https://${name}.example.org`);

async function start() {
  const site = await startPublished({ settings: { origins: [SHOP], limits: { callsPerMinute: 1 } } });
  const { secret } = await site.owner.json(`/api/publications/${site.id}/keys`, { json: { name: "k" } });
  const { publication } = await site.owner.json("/api/personas/pirate/publish", { json: {} });
  await site.owner(`/api/publications/${publication}`, { method: "PUT", json: { origins: [BLOG] } });
  async function from(origin: string, key = secret, path = "/v1/responses") {
    const json = { model: "shop", input: "hi", stream: true };
    const response = await site.fetch(path, { json, headers: { origin, authorization: `Bearer ${key}` } });
    await response.text();
    return Object.assign([response.status, response.headers.get("access-control-allow-origin")], { response });
  }
  return { ...site, from };
}

test("a preflight passes from a listed site, for /v1 alone", async () => {
  const { fetch } = await start();
  const asked = "authorization,content-type,x-stainless-os";
  const preflight = (origin: string, path = "/v1/responses") =>
    fetch(path, { method: "OPTIONS", headers: { origin, "access-control-request-headers": asked } });
  const allowed = await preflight(SHOP);
  expect(allowed.status).toBe(204);
  expect(Object.fromEntries(allowed.headers)).toMatchObject({
    "access-control-allow-origin": SHOP,
    "access-control-allow-headers": asked,
  });
  expect(allowed.headers.has("access-control-allow-credentials")).toBe(false);
  for (const refused of [await preflight(UNLISTED), await preflight("null"), await preflight(SHOP, "/api/chat")])
    expect([refused.status, refused.headers.get("access-control-allow-origin")]).toEqual([403, null]);
});

test("a page needs a key whose own persona lists its site, and can read why it was refused", async () => {
  const { from, change, provider } = await start();
  expect([...(await from(UNLISTED))]).toEqual([403, null]);
  expect([...(await from(BLOG))]).toEqual([403, BLOG]);
  for (const key of [TOKEN, "ssk-unknown"]) expect([...(await from(SHOP, key))]).toEqual([401, SHOP]);
  expect([...(await from(SHOP, TOKEN, "/api/chat"))]).toEqual([403, null]);
  expect(provider.requests).toEqual([]);
  expect([...(await from(SHOP))]).toEqual([200, SHOP]);
  const tooFast = await from(SHOP);
  expect([...tooFast, tooFast.response.headers.get("access-control-expose-headers")]).toEqual([
    429,
    SHOP,
    "retry-after",
  ]);
  await change({ origins: [] });
  expect([...(await from(SHOP))]).toEqual([403, null]);
});
