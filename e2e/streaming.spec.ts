import { deltaEvent } from "../lib/testing/scripted-provider";
import { expect, test } from "./fixtures";
import { button, composer, replies, say, settled, submit } from "./fixtures/chat";

test.beforeEach(({ page }) => page.goto("/"));

test("CJK Markdown, Math dialects and Prices, with a table and highlighted code", async ({ page, provider }) => {
  const math = "\\(a^2\\) and `\\(raw\\)`\n\n\\[b^2\\]\n\n$$c$$\n\n$5 or $8, and $x^2$";
  provider.script(`**提示：**先保存\n\n${math}\n\n| a |\n|---|\n| 1 |\n\n\`\`\`python\nimport os\n\`\`\``);
  await say(page, "q");
  await expect(replies(page).locator("strong")).toHaveText("提示：");
  await expect(replies(page).locator(".katex annotation")).toHaveText(["a^2", "b^2", "c", "x^2"]);
  await expect(replies(page)).toContainText("\\(raw\\)");
  await expect(replies(page)).toContainText("$5 or $8, and");
  await expect(replies(page).getByRole("cell")).toHaveText("1");
  await expect(replies(page).locator(".hljs-keyword")).toHaveText("import");
});

test("Think tags: reasoning is folded away, and an unclosed tag stays readable", async ({ page, provider }) => {
  provider.script({ text: ["<thi", "nk>hmm</think>42"] }, { text: ["hmm", "</think>42"] }, "<think>你好");
  for (const question of ["a", "b", "c"]) await say(page, question);
  await expect(replies(page)).toHaveText(["42", "42", "你好"]);
  await expect(page.getByText("hmm")).toHaveCount(0);
  await expect(page.getByText("Reasoning")).toHaveCount(2);
  await page.getByText("Reasoning").first().click();
  await expect(page.getByText("hmm")).toBeVisible();
});

test("Split characters: 好 in two writes is 好", async ({ page, provider }) => {
  const bytes = Buffer.from(deltaEvent({ content: "好" }));
  const at = bytes.indexOf(0xe5) + 1;
  provider.script({ raw: [bytes.subarray(0, at), bytes.subarray(at), deltaEvent({}, "stop")], delayMs: 30 });
  await say(page, "q");
  await expect(replies(page)).toHaveText("好");
  await expect(page.getByRole("article").getByText("≈2 tokens")).toBeVisible();
});

test("Cut stream: the text stays, marked as cut, with Retry", async ({ page, provider }) => {
  provider.script({ text: "half of", cut: true }, "whole");
  await say(page, "q");
  await expect(replies(page)).toHaveText("half of");
  await expect(page.getByText("This reply was cut off.")).toBeVisible();
  await button(page, "Retry").click();
  await expect(replies(page)).toHaveText("whole");
});

test("Stop in name only: the provider sees the disconnect, and the text stays", async ({ page, provider }) => {
  provider.script({ text: ["one ", "two ", "three ", "four"], holdAfter: 3 });
  await submit(page, "q");
  await expect(replies(page)).toHaveText("one two three");
  await button(page, "Stop").click();
  await expect.poll(() => provider.requests[0].disconnected).toBe(true);
  await page.reload();
  await expect(replies(page)).toHaveText("one two three");
  await expect(page.getByText("Stopped.")).toBeVisible();
});

test("a reload during a reply keeps what had arrived", async ({ page, provider }) => {
  provider.script({ text: ["so far", " and more"], holdAfter: 1 });
  await submit(page, "q");
  await expect(replies(page)).toHaveText("so far");
  await page.reload();
  await expect(replies(page)).toHaveText("so far");
  await expect(page.getByText("Its page was reloaded or closed before the end.")).toBeVisible();
  await expect(button(page, "Retry")).toBeVisible();
});

test("Scroll fight and Render cost: a long reply leaves the position, typing and finished blocks alone", async ({
  page,
  provider,
}) => {
  const pieces = Array.from({ length: 400 }, (_, at) => `Paragraph ${at} with **some** words to fill the line.\n\n`);
  provider.script({ text: pieces, holdAfter: 100, delayMs: 2 });
  await submit(page, "q");
  await expect(page.getByText("Paragraph 99 ")).toBeInViewport();
  const region = page.getByRole("region", { name: "Conversation" });
  await expect(replies(page).locator("strong").first()).toBeAttached();
  const changes = await page.getByText("Paragraph 0 ").evaluateHandle((paragraph) => {
    const seen = { paragraph, count: 0 };
    new MutationObserver(() => seen.count++).observe(paragraph, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return seen;
  });
  await region.evaluate((element) => element.scrollTo(0, 200));
  provider.release();
  await composer(page).pressSequentially("typed meanwhile");
  await settled(page);
  await expect(composer(page)).toHaveValue("typed meanwhile");
  expect(await region.evaluate((element) => element.scrollTop)).toBe(200);
  expect(await changes.evaluate(({ paragraph, count }) => [paragraph.isConnected, count])).toEqual([true, 0]);
  await button(page, "Go to the end").click();
  await expect(page.getByText("Paragraph 399 ")).toBeInViewport();
});

test("Text stays text: nothing in a reply or a persona runs or is fetched", async ({ page, provider, site }) => {
  const image = `${provider.baseUrl}/pixel.png`;
  const text = `<script>window.ran=1</script> [x](javascript:window.ran=1) ![i](${image}) <img src="${image}" onerror="window.ran=1">`;
  await site.restart({ files: { "SOUL.md": `---\nname: "<b>N</b>"\navatar: ${image}\n---\n${text}` } });
  provider.script(text);
  await page.reload();
  await expect(page.getByRole("heading", { name: "<b>N</b>" })).toBeVisible();
  await say(page, "soul");
  await say(page, text);
  await expect(replies(page).getByRole("link").first()).toBeVisible();
  await expect(replies(page)).toContainText("<script>window.ran=1</script>");
  await expect(page.locator('main img, a[href^="javascript"]')).toHaveCount(0);
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  expect(provider.lookups.filter(({ path }) => path.includes("pixel"))).toEqual([]);
});
