import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { caller } from "../lib/testing/classroom";
import { expect, expectAccessible, test } from "./fixtures";

const SHOP = "---\nname: Mira\ngreeting: Welcome in.\nstarters: [When do you open?]\n---\nYou run a bike shop.";
test.use({ siteOptions: { files: { "personas/shop.md": SHOP } } });

async function publish(url: string) {
  const owner = caller(url);
  const { publication, url: address } = await owner.json("/api/personas/shop/publish", { json: {} });
  return { address, change: (json: object) => owner(`/api/publications/${publication}`, { method: "PUT", json }) };
}

/** Somebody's site, on a port of its own, with styles and a policy that would wreck a careless widget. */
async function startHost(address: string) {
  const style = "html > *, button, iframe, dialog { transform: scale(0.5) !important; color: red !important }";
  const server = createServer((request, response) => {
    response.writeHead(200, { "content-type": "text/html", "content-security-policy": "style-src 'nonce-own'" });
    const tag =
      request.url === "/framed"
        ? `<iframe src="${address}"></iframe>`
        : `<script src="${address}/widget.js" async></script>`;
    response.end(`<!doctype html><style nonce="own">${style}</style><h1>A shop</h1>${tag}`);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}

test("a visitor chats, stops, retries, rates and deletes", async ({ page, context, site, provider }) => {
  const { address, change } = await publish(site.url);
  const hostile = "**“九点”**开门 <img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](http://127.0.0.1:9/b.png)";
  provider.script(`${hostile}\n\n\`\`\`sh\nls\n\`\`\``, { status: 400 }, { text: ["Half", " more"], holdAfter: 1 });
  await page.goto(address);
  await expect(page.getByTestId("greeting")).toHaveText("Welcome in.");
  await expect(page.getByText(/author can read your conversations, which are kept for 30 days/)).toBeVisible();
  await page.getByRole("button", { name: "When do you open?" }).click();
  await page.getByRole("button", { name: "Bad reply" }).click();
  const replies = page.getByTestId("reply-text");
  await expect(replies.locator("strong")).toHaveText("“九点”");
  await expect(replies).toContainText("<img src=x onerror=alert(1)> [a](javascript:alert(1))");
  await expect(replies.locator("img, a")).toHaveText(["b"]);
  await replies.getByRole("button", { name: "Copy" }).click();
  await expect(replies).toContainText("Copied");

  const message = page.getByRole("textbox", { name: "Message" });
  await message.fill("And Sundays?");
  await message.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await expect(message).toHaveValue("And Sundays?");
  await message.press("Enter");
  await expect(page.getByRole("alert")).toContainText("could not answer");
  await expect(message).toHaveValue("And Sundays?");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(replies.last()).toHaveText("Half");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText("Stopped")).toBeVisible();
  await expect(message).toHaveValue("");

  await message.fill("Holidays?");
  await message.press("Enter");
  await expect(replies.nth(2)).toHaveText("Half");
  await page.reload();
  await expect(page.getByText("Stopped")).toHaveCount(2);
  await expect(message).toHaveValue("");

  const second = await context.newPage();
  await second.goto(address);
  await expect(second.getByTestId("question-text")).toHaveText(["When do you open?", "And Sundays?", "Holidays?"]);
  await expect(second.getByRole("button", { name: "Bad reply" }).first()).toHaveAttribute("aria-pressed", "true");
  await second.getByRole("button", { name: "New conversation" }).click();
  await second.getByRole("button", { name: "Start" }).click();
  await expect(replies).toHaveCount(0);

  await change({ live: null });
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Not available");
  await page.getByRole("button", { name: "Delete my conversations" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("alert")).toHaveText("Deleted 1 conversation.");
  expect(await context.cookies()).toEqual([]);
});

test("the widget runs on a listed site, and is refused on another", async ({ page, site, provider }) => {
  const { address, change } = await publish(site.url);
  const host = await startHost(address);
  const [listed, unlisted] = [`http://localhost:${host.port}`, `http://127.0.0.1:${host.port}`];
  await change({ origins: [listed] });
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  provider.script("At nine.");

  await page.goto(listed);
  const launcher = page.getByRole("button", { name: "Chat with Mira" });
  expect(await launcher.boundingBox()).toEqual({ x: 1364, y: 824, width: 56, height: 56 });
  await expect(page.locator("iframe")).toHaveCount(0);
  await launcher.press("Enter");
  const chat = page.frameLocator("iframe");
  await expect(chat.getByRole("textbox", { name: "Message" })).toBeFocused();
  await page.keyboard.type("When?\n");
  await expect(chat.getByTestId("reply-text")).toHaveText("At nine.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(launcher).toBeFocused();

  await page.setViewportSize({ width: 390, height: 700 });
  await page.reload();
  await launcher.click();
  await expect(chat.getByTestId("reply-text")).toHaveText("At nine.");
  expect(await page.getByRole("dialog").boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 700 });

  await page.goto(unlisted);
  await expect.poll(() => logged.join()).toContain(`${unlisted} is not a listed site`);
  await expect(launcher).toHaveCount(0);
  // Without the script's courtesy, the browser refuses.
  await page.goto(`${unlisted}/framed`);
  await expect.poll(() => logged.join()).toContain("frame-ancestors");
  await expect(chat.getByRole("textbox")).toHaveCount(0);

  await page.goto(listed);
  await expect(launcher).toBeVisible();
  await change({ live: null });
  await launcher.click();
  await expect(page.getByRole("status")).toHaveText("This chat is not available now.");
  await expect(page.locator("iframe")).toHaveCount(0);
  await page.reload();
  await expect.poll(() => logged.join()).toContain("Nothing is published");
  await expect(launcher).toHaveCount(0);
  host.close();
});
