import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { startPublished } from "@/lib/testing/publishing";
import { PACKAGE_ROOT } from "@/lib/testing/sandbox";
import { buildVisitorPage } from "@/scripts/lib/targets.mjs";

beforeAll(buildVisitorPage);

const ancestors = (response: Response) => response.headers.get("content-security-policy")?.split("frame-ancestors ")[1];

test("the page may be framed by the listed sites alone, and shows its name as text", async () => {
  const files = { "personas/shop.md": "---\nname: </title><b>Mira\n---\nSECRET-LINE" };
  const { fetch, id, change, url } = await startPublished({ files });
  const page = await fetch(`/p/${id}`, { headers: { "accept-language": "zh-TW" } });
  expect(ancestors(page)).toBe("'none'");
  expect(page.headers.get("x-robots-tag")).toContain("noindex");
  const html = await page.text();
  expect(html).toContain('lang="zh-CN"');
  expect(html).not.toContain("<b>");
  await change({ origins: ["shop.example.org", "http://localhost:8080/a"] });
  expect(ancestors(await fetch(`/p/${id}/`))).toBe("https://shop.example.org http://localhost:8080");
  expect(await (await fetch(`/p/${id}/widget.js`)).text()).not.toContain("SECRET");
  const headers = { host: "other.example.org" };
  const status = await new Promise((resolve) =>
    get(`${url}/p/${id}`, { headers }, (r) => resolve(r.resume().statusCode)),
  );
  expect(status).toBe(403);
});

test("what was unpublished looks like what never was", async () => {
  const { fetch, id, change } = await startPublished({ settings: { origins: ["shop.example.org"] } });
  await change({ live: null });
  async function seen(path: string) {
    const response = await fetch(path);
    return [response.status, ancestors(response), await response.text()];
  }
  expect(await seen(`/p/${id}`)).toEqual([404, "'none'", expect.stringContaining("Not available")]);
  for (const path of ["/p/never", "/p/", "/p/%00", "/p/-/other.js"])
    expect(await seen(path)).toEqual(await seen(`/p/${id}`));
  expect(await seen(`/p/${id}/widget.js`)).toEqual(await seen("/p/never/widget.js"));
});

test("the page's script and the widget's are under 100,000 bytes together", async () => {
  const { fetch, id } = await startPublished();
  const scripts = [...(await (await fetch(`/p/${id}`)).text()).matchAll(/<script src="([^"]+)"/g)].map(
    ([, path]) => path,
  );
  expect(scripts).toEqual(["/p/-/page.js"]);
  const [page, widget] = [await fetch("/p/-/page.js"), await fetch(`/p/${id}/widget.js`)];
  expect([page.status, widget.status, page.headers.get("content-encoding")]).toEqual([200, 200, "gzip"]);
  expect((await page.arrayBuffer()).byteLength + (await widget.arrayBuffer()).byteLength).toBeLessThan(100_000);
  const headers = { "if-none-match": page.headers.get("etag") ?? "" };
  expect((await fetch("/p/-/page.js", { headers })).status).toBe(304);
});

test("the page's colours are the site's", () => {
  const tokens = (file: string) => readFileSync(join(PACKAGE_ROOT, file), "utf8").match(/--[\w-]+: [^;]+;/g) ?? [];
  const own = tokens("components/visitor-page/tokens.css");
  expect(own.length).toBeGreaterThan(20);
  expect(tokens("app/globals.css")).toEqual(expect.arrayContaining(own));
});
