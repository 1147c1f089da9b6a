import { DING_APP, startDingTalk } from "../lib/testing/dingtalk-stand-in";
import { BOT_TOKEN, startTelegram } from "../lib/testing/telegram-stand-in";
import { test as base, expect, expectAccessible } from "./fixtures";
import { button } from "./fixtures/chat";

const startServices = async () => ({ telegram: await startTelegram(), dingtalk: await startDingTalk() });

const test = base.extend<{ services: Awaited<ReturnType<typeof startServices>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  services: async ({}, use) => {
    const services = await startServices();
    await use(services);
    for (const service of Object.values(services)) service.close();
  },
  siteOptions: ({ services: { telegram, dingtalk } }, use) =>
    use({
      env: { SOULSCOPE_TELEGRAM_URL: telegram.url, SOULSCOPE_DINGTALK_URL: dingtalk.url },
      files: { "personas/shop.md": "Sell bikes." },
    }),
});

test("the built server runs both bots, and Settings mends a secret and lets people in", async ({
  page,
  site,
  provider,
  services: { telegram, dingtalk },
}) => {
  const post = async (path: string, body: object) =>
    (await fetch(site.url + path, { method: "POST", body: JSON.stringify(body) })).json();
  const { publication } = await post("/api/personas/shop/publish", {});
  const channels = `/api/publications/${publication}/channels`;
  await post(channels, { kind: "telegram", secret: `7001:${"wrong".repeat(7)}` });
  await post(channels, { kind: "dingtalk", ...DING_APP });
  provider.script({ text: "At nine." });
  telegram.write(11, "Hi", { name: "<b>Ann</b>" });
  dingtalk.write("a1", "你好");

  await page.goto("/settings#channels");
  const card = page.getByRole("region", { name: "Channels", exact: true });
  await expect(card).toContainText("Telegram does not accept this bot token");
  await button(page, "Replace the secret of 7001").click();
  await page.getByLabel("Bot token").fill(BOT_TOKEN);
  await page.keyboard.press("Enter");
  await button(page, "Let in <b>Ann</b>").click();
  await button(page, "Let in 员工 a1").click();
  await expect(card.getByText("Let in (1)")).toHaveCount(2);
  await expect(card.getByRole("status")).toHaveText(["Connected", "Connected"]);
  await expectAccessible(page);

  telegram.write(11, "When?");
  dingtalk.write("a1", "几点？");
  await expect
    .poll(() => [telegram.textsTo(11).at(-1), dingtalk.textsTo("a1").at(-1)])
    .toEqual(["At nine.", "At nine."]);
  await button(page, "Pause @shop_bot").click();
  await expect(card.getByRole("status").first()).toHaveText("Paused");
  expect(site.output() + (await page.content())).not.toContain("made-up");
});
