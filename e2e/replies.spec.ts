import { DIAGRAMS } from "../lib/testing/diagrams";
import { expect, expectAccessible, test } from "./fixtures";
import { button, replies, say, settled, submit } from "./fixtures/chat";

const mermaid = (source = "") => `\`\`\`mermaid\n${source}\n\`\`\`\n`;
const FLOW = DIAGRAMS.flowchart?.[1] ?? "";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a diagram is drawn once it is whole, in either theme, and a broken one says why", async ({ page, provider }) => {
  const whole = mermaid(FLOW);
  const half = whole.indexOf("{") + 2;
  provider.script({ text: [whole.slice(0, half), whole.slice(half), mermaid("graph TD\nA-->")], holdAfter: 1 });
  await page.context().route("**/diagrams/worker.js", (route) => route.abort(), { times: 1 });
  await page.goto("/");
  await submit(page, `Like this?\n${mermaid("graph TD\nX-->Y")}`);
  await expect(replies(page).locator("pre")).toContainText("用户提交订单");
  await expect(replies(page).getByRole("status")).toHaveCount(0);
  provider.release();
  await settled(page);

  const [good, broken] = [0, 1].map((index) => replies(page).locator(".markdown-code").nth(index));
  await expect(broken.getByRole("status")).toContainText("Line 2: Expected a node id");
  await expect(broken.locator("pre")).toHaveText("graph TD\nA-->");
  await expect(good.getByRole("status")).toContainText("could not be loaded");
  await button(page, "Try again").click();
  const picture = good.getByRole("img", { name: /用户提交订单/ });
  await picture.evaluate((image: HTMLImageElement) => image.decode());
  await expect(page.getByTestId("question-text").locator("pre")).toContainText("X-->Y");
  await expectAccessible(page);

  const light = await picture.getAttribute("src");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await picture.getAttribute("src")).not.toBe(light);
  await good.getByRole("button", { name: "Copy" }).click();
  expect((await page.evaluate(() => navigator.clipboard.readText())).replaceAll("\r", "")).toBe(FLOW);
  await button(page, "Source").click();
  await expect(good.locator("pre")).toHaveText(FLOW);
  await button(page, "Source").click();

  // On a phone it scrolls in its own box, or fits.
  await page.setViewportSize({ width: 390, height: 844 });
  const width = async () => (await picture.boundingBox())?.width;
  expect(await width()).toBeGreaterThan(500);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(page, "Fit to width").click();
  expect(await width()).toBeLessThan(390);
});

test("footnotes lead there and back within their own reply, and leave the address alone", async ({
  page,
  provider,
}) => {
  const reply = (name: string) =>
    `A claim.[^1]\n\n<details>\n<summary>Why?</summary>\n\n- **Because**[^1]\n</details>\n\n[^1]: The ${name} source.`;
  provider.script(reply("first"), reply("second"));
  await page.goto("/");
  await say(page, "One");
  await say(page, "Two");
  const place = () => page.evaluate(() => [location.href, history.length]);
  const before = await place();
  const second = replies(page).nth(1);
  await expect(second.getByText("Because")).toBeHidden();
  await second.getByText("Why?").press("Enter");
  const mention = second.getByLabel("Footnote 1", { exact: true }).nth(1);
  await mention.press("Enter");
  await expect(page.locator(":focus")).toHaveText("The second source.");
  await second.getByText("Why?").click();
  await second.getByLabel("Back from footnote 1").click();
  await expect(mention).toBeFocused();
  expect(await place()).toEqual(before);
  await expectAccessible(page);
});
