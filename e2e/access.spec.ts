import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../lib/testing/sandbox";
import { expect, expectAccessible, test } from "./fixtures";

test("on loopback the site opens with no login, and refuses other sites", async ({ page, request, site }) => {
  const response = await page.goto("/");
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
  expect(response?.headers()["content-security-policy"]).toMatch(/script-src 'self' 'nonce-[^']+';/);
  for (const path of ["/", "/api/personas"]) {
    expect((await request.get(path, { headers: { host: "other.example" } })).status()).toBe(403);
    expect((await request.get(path, { headers: { origin: "http://other.example" } })).status()).toBe(403);
  }
  expect(site.output()).toContain("scripted-model");
  expect(site.output()).toContain(join(site.workspace, "SOUL.md"));
  expect(site.output()).not.toContain("sk-test");
});

test("the page runs no inline script, and the harness notices the attempt", async ({ page, pageProblems }) => {
  await page.goto("/");
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  });
  await expect.poll(() => pageProblems.length).toBe(1);
  expect(pageProblems.pop()).toContain("script-src");
  await expect(page).not.toHaveTitle("ran");
});

test("the command explains bad input with exit code 2, and stops cleanly during a reply", async ({
  site,
  provider,
}) => {
  const soulscope = (...args: string[]) =>
    spawnSync(process.execPath, [join(PACKAGE_ROOT, "bin", "soulscope.mjs"), ...args], {
      cwd: site.workspace,
      encoding: "utf8",
      env: { ...process.env, LC_ALL: "en" },
    });
  expect(soulscope("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--public-url") });
  expect(soulscope("--port", "http")).toMatchObject({ status: 2, stderr: expect.stringContaining("0 to 65535") });
  const { port } = new URL(site.url);
  expect(soulscope("--port", port)).toMatchObject({ status: 2, stderr: expect.stringContaining(`${port} is in use`) });

  provider.script({ text: ["a", "b"], holdAfter: 1 });
  const body = JSON.stringify({ messages: [{ role: "user", content: "Hello" }] });
  const reply = await fetch(`${site.url}/api/chat`, { method: "POST", body });
  const ended = reply.text().catch(() => undefined);
  await expect.poll(() => provider.requests.length).toBe(1);
  // Windows has no signal that a process can catch.
  expect(await site.stop()).toBe(process.platform === "win32" ? null : 0);
  await ended;
  expect(site.output()).not.toContain("failed");
});

test.describe("with a token", () => {
  test.use({ siteOptions: { env: { SOULSCOPE_TOKEN: "open sesame" } } });

  test("the printed link signs in, leaves the address bar and outlasts a restart", async ({ page, site }) => {
    await page.goto(site.link);
    await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
    expect(page.url()).not.toContain("token");
    expect(await page.evaluate(() => document.cookie)).not.toContain(`soulscope${new URL(site.url).port}`);
    await site.restart();
    expect((await page.request.get("/api/personas")).status()).toBe(200);
  });

  test("a stranger sees the sign-in form alone, until the token is right", async ({ page, site }) => {
    await page.goto("/");
    expect((await page.request.get("/api/personas")).status()).toBe(401);
    await page.getByLabel("Token").fill("wrong");
    await page.keyboard.press("Enter");
    await expect(page.getByText("not this server's token")).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel("Token").fill(site.link);
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
  });

  test.describe("on a dark Chinese phone", () => {
    test.use({ locale: "zh-CN", colorScheme: "dark", viewport: { width: 390, height: 800 } });

    test("the sign-in form fits and is translated", async ({ page }) => {
      await page.goto("/?token=stale");
      await expect(page.getByRole("button", { name: "登录" })).toBeInViewport({ ratio: 1 });
      await expectAccessible(page);
    });
  });
});
