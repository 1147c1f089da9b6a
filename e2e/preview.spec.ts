import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { replies, say } from "./fixtures/chat";
import { startListener } from "./fixtures/listener";

const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const block = (page: Page, index: number) => replies(page).locator(".markdown-code").nth(index);
const toggle = (page: Page, index: number) => block(page, index).getByRole("button", { name: "Preview" });
const shown = (page: Page, index: number) => block(page, index).frameLocator("iframe").frameLocator("iframe");

test.use({ userAgent: "Mozilla/5.0 Chrome/152.0.0.0" });

const TODO = `<!DOCTYPE html>
<style>h1 { color: rgb(0, 128, 0) }</style>
<h1>To do</h1> <a href="#end">Down</a>
<form onsubmit="localStorage.setItem('item', what.value); list.append(localStorage.getItem('item')); alert('Added')">
  <input id="what" aria-label="What"> <button>Add</button>
</form>
<p id="list"></p><p id="end" style="margin-top: 200vh">End</p>`;

test("a page and a drawing are previewed on request, with their own script and style", async ({
  page,
  provider,
  site,
}) => {
  provider.script(
    fence("html", TODO) + fence("svg", '<svg viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="4" fill="teal"/></svg>'),
  );
  await page.goto("/");
  await say(page, "A page, please");
  await expect(toggle(page, 1)).toBeVisible();
  await expect(page.locator("iframe")).toHaveCount(0);
  const entries = await page.evaluate(() => history.length);

  await toggle(page, 0).press("Enter");
  await expect(shown(page, 0).getByRole("heading")).toHaveCSS("color", "rgb(0, 128, 0)");
  await shown(page, 0).getByLabel("What").fill("Milk");
  await shown(page, 0).getByRole("button").click();
  await expect(shown(page, 0).locator("#list")).toHaveText("Milk");
  await shown(page, 0).getByRole("dialog").filter({ hasText: "Added" }).getByRole("button").click();
  await shown(page, 0).getByRole("link").click();
  await expect(shown(page, 0).locator("#end:target")).toBeInViewport();
  expect(await page.evaluate(() => history.length)).toBe(entries);

  await toggle(page, 0).click();
  await expect(block(page, 0).locator("pre")).toHaveText(TODO);
  await toggle(page, 1).click();
  await expect(shown(page, 1).locator("circle")).toBeVisible();

  await site.stop();
  await toggle(page, 0).click();
  await expect(block(page, 0).getByRole("status")).toContainText("could not be loaded");
});

test("a preview and a diagram reach neither the network nor the site", async ({
  page,
  context,
  provider,
  site,
  pageProblems,
}) => {
  const { url, udpPort, heard, close } = await startListener();
  const call = `const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udpPort}" }] }); peer.createDataChannel(""); peer.setLocalDescription()`;
  const tries = {
    fetch: `await fetch("${url}/fetch", { mode: "no-cors" })`,
    site: `await fetch("${site.url}/api/session", { mode: "no-cors" })`,
    socket: `await new Promise((onopen, onerror) => Object.assign(new WebSocket("${url.replace("http", "ws")}"), { onopen, onerror }))`,
    module: `await import("${url}/module.js")`,
    cookie: "document.cookie",
    chats: 'indexedDB.open("x")',
    parent: "parent.document",
    top: `top.location = "${url}/top"`,
    wrapper: `parent.location = "${url}/wrapper"`,
    popup: `open("${url}/popup").focus()`,
    call,
  };
  const loading = `
<link rel="stylesheet" href="${url}/style"><link rel="prefetch" href="${url}/prefetch"><link rel="preconnect" href="${url}">
<style>@import "${url}/import"; body { background: url(${url}/background) }</style>
<img src="${url}/img"><video src="${url}/video"></video><object data="${url}/object"></object><iframe src="${url}/frame"></iframe>
<script src="${url}/script"></script>
<script type="speculationrules">{ "prefetch": [{ "urls": ["${url}/speculation"] }] }</script>
<a href="${url}/link" ping="${url}/ping">Link</a><output></output>
<script type="module">
  navigator.sendBeacon("${url}/beacon");
  const refused = [];
  ${Object.entries(tries)
    .map(([name, code]) => `try { ${code} } catch { refused.push("${name}") }`)
    .join("\n")}
  history.back();
  document.querySelector("output").textContent = origin + ": " + refused.join();
</script>`;
  const leaving = [
    `<script>location = "${url}/location"</script>`,
    `<meta http-equiv="refresh" content="0; url=${url}/refresh">`,
    `<script>location = "${site.url}/api/session"</script>`,
    `<form action="${url}/form"></form><script>document.forms[0].submit()</script>`,
  ];
  const nested = `<iframe srcdoc='<script>try { ${call} } catch {} setTimeout(console.log, 300, "tried")</script>'></iframe>`;
  const diagram = `flowchart LR\nA["<img src='${url}/label' onerror='fetch(1)'>"] --> B@{ img: "${url}/shape" }\nclick A "${url}/click"`;
  provider.script(
    [loading, ...leaving, nested].map((code) => fence("html", code)).join("") + fence("mermaid", diagram),
  );
  await page.goto("/settings");
  await page.goto("/");
  await say(page, "Go");
  const address = page.url();
  await expect(block(page, 6).getByRole("img", { name: /^Diagram/ })).toBeVisible();

  await toggle(page, 0).click();
  await expect(shown(page, 0).locator("output")).toHaveText(`null: ${Object.keys(tries)}`);
  await shown(page, 0).getByRole("link").click();
  for (const index of [1, 2, 3, 4]) {
    await toggle(page, index).click();
    await expect(block(page, index).getByRole("status")).toContainText("tried to go to another address");
  }
  expect(page.url()).toBe(address);
  expect(context.pages()).toHaveLength(1);
  // A frame of the page's own has WebRTC again. Only Connection-Allowlist stops that, by ending its process if need be.
  if (Number.parseInt(context.browser()?.version() ?? "", 10) >= 152) {
    const tried = new Promise((resolve) => {
      page.on("crash", resolve).on("console", (message) => message.text() === "tried" && resolve(message));
    });
    await toggle(page, 5).evaluate((element: HTMLElement) => void setTimeout(() => element.click()));
    await tried;
  }
  expect(heard).toEqual([]);

  // Outside the sandbox, the listener does hear this browser.
  const outside = await context.newPage();
  await outside.evaluate(call);
  await expect.poll(() => heard).toContain("datagram");
  await outside.goto(`data:text/html,<meta http-equiv="refresh" content="0; url=${url}/outside">`);
  await expect.poll(() => heard).toContain("GET /outside HTTP/1.1");
  close();
  // The refusals above are reported as violations.
  expect(pageProblems.splice(0).filter((problem) => !problem.startsWith("CSP violation"))).toEqual([]);
});

test.describe("in a browser that cannot keep a script off the network", () => {
  test.use({ userAgent: "Mozilla/5.0 Firefox/150.0", siteOptions: { env: { SOULSCOPE_TOKEN: "secret" } } });

  test("scripts wait for a press of their own", async ({ page, provider, site }) => {
    provider.script(
      fence(
        "html",
        '<LINK rel="preconnect" href="about:blank"><h1>Still</h1><script>document.querySelector("h1").append(" no more")</script>',
      ),
    );
    await page.goto(site.link);
    await say(page, "A page, please");
    await toggle(page, 0).click();
    await expect(shown(page, 0).getByRole("heading")).toHaveText("Still");
    await expect(shown(page, 0).locator("link")).toHaveCount(0);
    await page.getByRole("button", { name: "Run them anyway" }).click();
    await expect(shown(page, 0).getByRole("heading")).toHaveText("Still no more");
  });
});
