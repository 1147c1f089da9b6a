import type { Page } from "@playwright/test";
import sharp from "sharp";
import { expect, test } from "./fixtures";
import { button, composer, downloaded, lastSent, replies, say, settled } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { pick } from "./fixtures/shell";

const chips = (page: Page) => page.getByTestId("attachment");
const attach = (page: Page, files) =>
  page
    .getByLabel(/^(Attach|附件)$/)
    .and(page.locator("input"))
    .setInputFiles(files);
const textFile = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const picture = async () => ({
  name: "shot.png",
  mimeType: "image/png",
  buffer: await sharp({ create: { width: 300, height: 200, channels: 3, background: "#3a7" } })
    .png()
    .toBuffer(),
});
const LONG = Array.from({ length: 900 }, (_, at) =>
  at === 500 ? "The boiler is inspected in March." : `Room ${at} is swept daily.`,
).join("\n");
const MODELS = { data: [{ id: "scripted-model", context_length: 3000 }, { id: "gpt-oss-20b" }] };

function give(page: Page, how: "drop" | "paste", text: string, name?: string) {
  return composer(page).evaluate(
    (field, [how, text, name]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      field.dispatchEvent(how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init));
    },
    [how, text, name],
  );
}

test("files come by button, drop and paste, outlive a reload, and are counted, sent and exported", async ({
  page,
  provider,
  browser,
  site,
}) => {
  await page.goto("/");
  await composer(page).fill("What do these say?");
  await expect(page.getByTestId("request-strip")).toContainText("your");
  const before = await page.getByTestId("request-strip").innerText();
  await attach(page, [textFile("a.py", "print('one')"), await picture()]);
  await give(page, "drop", "two", "b.txt");
  await give(page, "paste", "three ".repeat(2000));
  await attach(page, { name: "c.bin", mimeType: "", buffer: Buffer.alloc(500, 1) });
  await expect(page.getByRole("alert").filter({ hasText: "c.bin" })).toBeVisible();
  await expect(chips(page).filter({ hasText: "tokens" })).toHaveCount(4);
  await page.reload();
  await expect(chips(page)).toHaveCount(4);
  await expect(composer(page)).toHaveValue("What do these say?");
  await expect(page.getByTestId("request-strip")).toContainText(/2,\d{3}/);
  expect(before).not.toMatch(/2,\d{3}/);

  await button(page, "Remove Pasted text").click();
  await button(page, "Undo").click();
  await chips(page).getByText("a.py").click();
  const shown = await page.getByTestId("attachment-text").innerText();
  await page.keyboard.press("Escape");
  await composer(page).press("Enter");
  await expect(replies(page)).toHaveText("OK");
  const [image, { text }] = lastSent(provider).at(-1);
  expect(image.image_url.url).toMatch(/^data:image\/png;base64,/);
  for (const part of [shown, "\ntwo\n", "three three", "What do these say?"]) expect(text).toContain(part);
  await expect(page.getByRole("article").getByTestId("attachment")).toHaveCount(4);
  await expect(chips(page)).toHaveCount(4);

  const id = page.url().split("/").at(-1);
  await page.request.put(`/api/chat-file?chat=${id}&path=notes.md`, { data: "A note." });
  const buffer = await downloaded(page, () => button(page, "Export all").click());
  await page.request.delete("/api/sync");
  await page.request.delete(`/api/chat-folder?chat=${id}`);
  const other = await browser.newPage({ baseURL: site.url });
  await other.goto("/");
  await other.locator("nav input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(chips(other)).toHaveCount(4);
  await say(other, "And now?");
  expect(lastSent(provider).at(-3)).toEqual([image, { type: "text", text }]);
  expect(await (await other.request.get(`/api/chat-file?chat=${id}&path=notes.md`)).text()).toBe("A note.");
  await other.close();
});

test("a model that cannot see says so before sending, and an old picture does not block it", async ({
  page,
  provider,
  site,
}) => {
  provider.serve("/models", MODELS);
  await site.restart();
  await page.goto("/");
  await attach(page, await picture());
  await expect(chips(page)).toContainText("≈80 tokens");
  await button(page, "Send").click();
  await expect(replies(page)).toHaveText("OK");
  await pick(page.getByRole("combobox", { name: "Model" }), { name: "gpt-oss-20b" });
  await attach(page, await picture());
  await expect(page.getByText("gpt-oss-20b cannot see pictures.")).toBeVisible();
  await composer(page).fill("And this?");
  await composer(page).press("Enter");
  await expect(page.getByText("Nothing was sent")).toBeVisible();
  await button(page, "Leave the pictures out").click();
  await expect(chips(page).last()).toContainText("Left out");
  await page.keyboard.press("Enter");
  await expect(replies(page)).toHaveCount(2);
  await settled(page);
  expect(lastSent(provider).slice(1)).toEqual(["[picture left out]", "OK", "And this?"]);

  await page.goto("/compare");
  await attach(page, await picture());
  await expect(chips(page)).toContainText("tokens");
  await say(page, "Both?");
  await expect(replies(page)).toHaveCount(2);
  for (const { body } of provider.requests.slice(-2)) expect(body.messages.at(-1).content[0].type).toBe("image_url");
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("a file that is too long is sent only as the part that was chosen, which stays in view", async ({
      page,
      provider,
      site,
    }) => {
      provider.serve("/models", MODELS);
      await site.restart();
      await page.goto("/");
      await composer(page).fill("When is the boiler inspected?");
      await attach(page, [textFile("rooms.txt", LONG), await picture()]);
      await expect(page.getByText(/rooms.txt (is too long|对 .*太长了)/)).toBeVisible();
      await expect(chips(page).last()).toContainText("token");
      await expectPresentable(page, "too-long");
      await button(page, /^(Choose lines|选择行号)$/).click();
      await page.getByRole("dialog").getByRole("textbox").fill("3-4");
      await expect(page.getByTestId("attachment-text")).toContainText(
        "[…]\nRoom 2 is swept daily.\nRoom 3 is swept daily.\n[…]",
      );
      await expectPresentable(page, "choose-lines");
      await page.getByRole("radio", { name: /passages|段落/ }).check();
      await page.keyboard.press("Escape");
      await button(page, /^(Send|发送)$/).click();
      await expect(replies(page)).toHaveText("OK");
      const sent = () => lastSent(provider).at(-1).at(-1).text;
      expect(sent()).toContain("inspected in March");
      expect(sent().length).toBeLessThan(LONG.length / 10);
      await expect(chips(page).first()).toContainText(/(lines|第) \d+–5\d\d/);
      await expectPresentable(page, "attached");

      await button(page, /^(Edit and resend|编辑并重发)$/).click();
      await page.getByRole("article").getByRole("textbox").fill("And 77?");
      await expect(chips(page).first()).toContainText(/(lines|第) \d\d–/);
      await button(page, /^(Resend|重新发送)$/).click();
      await expect.poll(sent).toContain("Room 77 is");
    });
  });
}

test("a starter and an edit take files too, and a file that will drop out is named beforehand", async ({
  page,
  provider,
  site,
}) => {
  provider.serve("/models", MODELS);
  await site.restart();
  await page.goto("/");
  const [one, two] = ["one", "two"].map((word) => textFile(`${word}.txt`, `${word} `.repeat(1200)));
  await attach(page, [one, one]);
  await expect(chips(page)).toHaveText([/tokens/]);
  await button(page, "Who are you, and what can you do for me?").click();
  await button(page, "Send").click();
  await expect(replies(page)).toHaveText("OK");

  await button(page, "Edit and resend").click();
  await expect(button(page, "Remove one.txt")).toBeVisible();
  await page.getByRole("article").getByLabel("Attach", { exact: true }).setInputFiles(textFile("note.txt", "A note."));
  await expect(chips(page).filter({ hasText: "tokens" })).toHaveCount(2);
  await button(page, "Resend").click();
  await expect.poll(() => lastSent(provider).at(-1)).toMatch(/one one.*A note.*Who are you/s);

  await attach(page, two);
  await expect(page.getByText("no longer gets one.txt and note.txt")).toBeVisible();
  await expectPresentable(page, "leaving-files");
  await button(page, "Attach again").click();
  await expect(button(page, "Use the best passages")).toBeVisible();
});
