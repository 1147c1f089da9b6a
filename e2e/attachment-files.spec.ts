import type { Page } from "@playwright/test";
import sharp from "sharp";
import { MAX_URL_LENGTH } from "../lib/client/attachments/read/limits";
import { attachedFixture, makeSwollenPdf } from "../lib/testing/attached-files";
import { CHROMIUM_ARGS, findChromium } from "../scripts/lib/chromium.mjs";
import { expect, test } from "./fixtures";
import { composer, lastSent, say } from "./fixtures/chat";

// Unpacking a swollen file is the one long loop in these tests, and needs the optimiser that the others go without.
test.use({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_ARGS } });

// The type is the same for all, since only the content may count.
const file = (name: string, buffer: Buffer = attachedFixture(name)) => ({ name, mimeType: "video/mp2t", buffer });
const attach = (page: Page, ...files: ReturnType<typeof file>[]) =>
  page.getByLabel("Attach", { exact: true }).and(page.locator("input")).setInputFiles(files);
const chips = (page: Page) => page.getByTestId("attachment").and(page.locator("[aria-busy=false]"));
const refusal = (page: Page, name: string) => page.getByRole("alert").filter({ hasText: name });

test("PDF and DOCX files of other programs reach the model as text, by readers that load on demand", async ({
  page,
  context,
  provider,
}) => {
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(request.url()));
  await page.goto("/");
  await attach(page, file("main.ts", Buffer.from("\ufeffconst 名字 = 1;\r\n", "utf16le")));
  await expect(chips(page)).toHaveCount(1);
  expect(fetched.join()).toContain("/readers/worker.js");
  expect(fetched.join()).not.toMatch(/parts\/(pdf|docx)|cmaps/);

  const names = ["chinese.pdf", "chinese-no-font.pdf", "part-scan.pdf", "report.docx"];
  await attach(page, file("MENU.PDF", attachedFixture("menu.pdf")), ...names.map((name) => file(name)));
  await expect(chips(page)).toHaveCount(6, { timeout: 30_000 });
  await expect(page.getByText("No text was read from pages 3–4")).toBeVisible();
  await page.getByRole("button", { name: /^report\.docx/ }).click();
  await expect(page.getByTestId("attachment-text")).toContainText("| Apple | 41 |");
  await page.keyboard.press("Escape");

  await say(page, "What do these say?");
  for (const words of [
    "const 名字 = 1;\n",
    "Grilled flounder\t€17.00",
    "请各位用户改从北门进入",
    "会议定于星期三下午两点",
    "[^1]: By nine days",
  ])
    expect(lastSent(provider).at(-1)).toContain(words);
});

test("pictures are turned, scaled down and stripped of their location", async ({ page, provider }) => {
  const clear = sharp({ create: { width: 300, height: 200, channels: 4, background: "#0000" } });
  const noise = { type: "gaussian", mean: 128, sigma: 90 } as const;
  const grain = sharp({ create: { width: 1600, height: 1600, channels: 3, background: "#000", noise } });
  await page.goto("/");
  await attach(
    page,
    file("photo.jpg"),
    file("grain", await grain.png({ compressionLevel: 0 }).toBuffer()),
    file("clear.webp", await clear.clone().webp().toBuffer()),
    file("clear.gif", await clear.clone().gif().toBuffer()),
    file("clear.avif", await clear.clone().avif({ effort: 0 }).toBuffer()),
  );
  await expect(chips(page)).toHaveCount(5, { timeout: 30_000 });
  await say(page, "What is in these?");

  const urls = JSON.stringify(lastSent(provider).at(-1)).match(/data:image[^"]+/g) ?? [];
  expect(urls).toHaveLength(5);
  for (const url of urls) expect(url.length).toBeLessThanOrEqual(MAX_URL_LENGTH);
  const [photo, grainy, ...others] = urls.map((url) => Buffer.from(url.split(",")[1] ?? "", "base64"));
  const corner = async (bytes: Buffer, top = 0) => [
    ...(await sharp(bytes).extract({ left: 0, top, width: 1, height: 1 }).removeAlpha().raw().toBuffer()),
  ];

  expect((await sharp(attachedFixture("photo.jpg")).metadata()).exif).toBeDefined();
  const { exif, xmp, ...facts } = await sharp(photo).metadata();
  expect(facts).toMatchObject({ format: "jpeg", width: 1045, height: 1568 });
  expect([exif, xmp]).toEqual([undefined, undefined]);
  // Turned clockwise, its red left half is on top.
  expect((await corner(photo))[0]).toBeGreaterThan(180);
  expect((await corner(photo, 1500))[2]).toBeGreaterThan(160);

  expect((await sharp(grainy).metadata()).format).toBe("jpeg");
  for (const other of others) {
    expect(await sharp(other).metadata()).toMatchObject({ format: "png", width: 300, height: 200 });
    expect(await corner(other)).toEqual([255, 255, 255]);
  }
});

test("a file that cannot be read is refused with its cause, and the typed text stays", async ({ page, context }) => {
  await page.goto("/");
  await composer(page).fill("Half a question");
  const causes: [ReturnType<typeof file>, string][] = [
    [file("scan.pdf"), "it is a scan"],
    [file("locked.pdf"), "locked with a password"],
    [file("half.docx", attachedFixture("report.docx").subarray(0, 5000)), "damaged"],
    [file("half.jpg", attachedFixture("photo.jpg").subarray(0, 300)), "damaged"],
    [file("photo.heic"), "HEIC format"],
    [file("swollen.pdf", makeSwollenPdf()), "unpacks to more than the limit of 128 MB"],
  ];
  await attach(page, ...causes.map(([one]) => one));
  for (const [{ name }, cause] of causes) await expect(refusal(page, name)).toContainText(cause, { timeout: 30_000 });

  await context.route("**/readers/parts/docx*", (route) => route.abort());
  await attach(page, file("rota.docx"));
  await expect(refusal(page, "Cannot reach the Soulscope server")).toBeVisible();
  await context.unrouteAll();
  await attach(page, file("rota.docx"));
  await expect(chips(page)).toHaveCount(1);
  await expect(composer(page)).toHaveValue("Half a question");
});
