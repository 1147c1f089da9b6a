import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";
import { button, composer, downloaded, editor, lastSent, replies, say } from "./fixtures/chat";

const stored = (name: string, version = 1) =>
  readFileSync(new URL(`../lib/testing/fixtures/v${version}/${name}`, import.meta.url), "utf8");

test.use({ siteOptions: { files: { "SOUL.md": stored("workspace/SOUL.md") } } });

async function fillStores(page, sample: string) {
  // A page of the same origin that does not open the stores itself.
  await page.goto("/api/health");
  await page.evaluate(async ({ localStorage: items, indexedDB: { name, version, stores } }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, records } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath });
        for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
      }
    };
    await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
    opening.result.close();
  }, JSON.parse(sample));
}

test("what version 1 kept in the browser opens whole", async ({ page, provider }) => {
  await fillStores(page, stored("browser.json"));
  await page.goto("/compare");
  await expect(replies(page)).toHaveText(["Without.", "With Bo."]);
  await page.goto("/");
  await expect(replies(page)).toHaveText(["It is late.", "第二个回答。"]);
  await expect(page.getByTestId("call")).toHaveText(/^get_current_time\s*done$/);
  await expect(composer(page)).toHaveValue("Not sent yet");
  await expect(editor(page)).toHaveText("An unsaved draft.");

  // The export was made from this very store, and holds every branch and request.
  const [now] = JSON.parse(String(await downloaded(page, () => button(page, "Export all").click()))).chats;
  const [{ messages, ...chat }] = JSON.parse(stored("chats.json")).chats;
  expect(now).toMatchObject(chat);
  for (const message of messages) expect(now.messages.find(({ id }) => id === message.id)).toMatchObject(message);

  await button(page, "Previous version").click();
  await expect(replies(page).last()).toHaveText("First answer.");
  await say(page, "Go on");
  expect(lastSent(provider).slice(-3)).toEqual(["你好", "First answer.", "Go on"]);

  const onServer = async () => (await (await page.request.get("/api/sync")).json()).chats;
  await expect(page.getByText("Copy 1 older chat to the server")).toBeVisible();
  expect(await onServer()).toBe(0);
  await button(page, "Copy to the server").click();
  await expect.poll(onServer).toBe(1);
});

test("what version 2 keeps in the browser opens whole", async ({ page, provider }) => {
  await fillStores(page, stored("browser.json", 2));
  await page.goto("/");
  await button(page, "Deleted chats").click();
  await button(page, "Restore A deleted question").click();
  await button(page, "Answer again").click();
  await expect.poll(() => lastSent(provider).at(-1)).toContain("A reminder");
  await button(page, "New chat").click();
  await expect(composer(page)).toHaveValue("Not sent yet");
  await expect(page.getByRole("region", { name: "Three moves" })).toBeVisible();

  await page.goto("/compare");
  await expect(page.getByRole("heading", { name: "On screen" })).toBeVisible();
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Earlier comparisons" }).click();
  await button(page, "Restore Cleared").click();
  await expect(page.getByRole("heading", { name: "Cleared" })).toBeVisible();
});

test("what version 3 keeps in the browser opens whole, and fills a new server", async ({ page, provider }) => {
  await fillStores(page, stored("browser.json", 3));
  await page.goto("/");
  await expect(page.getByTestId("attachment")).toContainText(["page 2", "bowl.png", "Pasted text"]);
  await expect.poll(async () => (await (await page.request.get("/api/sync")).json()).chats).toBe(1);
  await say(page, "Go on");
  expect(JSON.stringify(lastSent(provider))).toMatch(/data:image.*Leek soup.*Not sent yet/);
});
