import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { Attachment } from "../lib/chat/attachment-types";
import type { Step } from "../lib/chat/steps";
import type { Message } from "../lib/chat/types";
import { writeArchive } from "../lib/chat/write-archive";
import { DIAGRAMS } from "../lib/testing/diagrams";
import { expect, expectAccessible, test } from "./fixtures";
import { button, downloaded } from "./fixtures/chat";

const DOT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const ATTACHMENTS: Attachment[] = [
  { kind: "picture", name: "dot.png", url: DOT, width: 1, height: 1 },
  { kind: "text", name: "notes.txt", text: "one <b>two</b> three", excerpt: { by: "passages", spans: [[4, 14]] } },
];
const RICH = `## Area

It is $\\pi r^2$.[^a] <script>alert(1)</script>

$$\\sum_{n=1}^\\infty \\left(\\frac{1}{n}\\right)^2 \\in \\mathbb{R}$$

| Shape | 边数 |
|---|--:|
| Square | 4 |

\`\`\`html
<p class="x">Hi</p>
\`\`\`

<details><summary>More</summary>Folded</details>

\`\`\`mermaid
${DIAGRAMS.sequence?.[1]}
\`\`\`

[^a]: Archimedes.`;

const QUESTION = "</title><i>Area</i> of `c`?";

function archive(): Buffer {
  const node = (id: string, parentId: string | null) => ({ id, parentId, chatId: "c", createdAt: 1 });
  const persona = { id: "alex", name: "Alex", version: "v", draft: false };
  const sent = { model: "some-model", persona, messages: 1, kept: 0, dropped: 0, problems: [] };
  const call = { id: "1", type: "function", function: { name: "lookup", arguments: '{"word":"circle"}' } } as const;
  const steps: Step[] = [{ content: "Let me look.", calls: [{ call, result: { status: "ok", content: "round" } }] }];
  const answer = { role: "assistant", outcome: "done", sent } as const;
  const messages: Message[] = [
    { ...node("q1", null), role: "user", content: QUESTION, attachments: ATTACHMENTS },
    { ...node("other", "q1"), ...answer, content: "Another branch" },
    { ...node("a1", "q1"), ...answer, steps, reasoning: "Think of **circles**.", content: RICH },
    { ...node("q2", "a1"), role: "user", content: "And then?" },
    { ...node("a2", "q2"), ...answer, outcome: "cut", content: "Half a sen" },
  ];
  const chat = { id: "c", title: QUESTION, personaId: null, headId: "a2", createdAt: 1, updatedAt: 1 };
  return Buffer.from(writeArchive([{ chat, messages }]));
}

test.use({ locale: "zh-CN" });

test("a chat is saved as one file that shows its branch with no server", async ({ page, site }, info) => {
  await page.goto("/");
  const file = { name: "chat.json", mimeType: "application/json", buffer: archive() };
  await page.getByRole("navigation").locator("input[type=file]").setInputFiles(file);
  await button(page, /的操作$/).click();
  const path = info.outputPath("chat.html");
  await writeFile(path, await downloaded(page, () => page.getByRole("menuitem", { name: "保存为 HTML" }).click()));
  await page.goto("about:blank");
  await site.stop();

  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await expect(page).toHaveTitle(/^<\/title><i>Area/);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(page.locator("script, link, button, iframe, i")).toHaveCount(0);
  await expect(page.getByRole("article")).toHaveText([
    /^你.*dot\.png.*notes\.txt.*<i>Area<\/i> of c\?$/s,
    /^Alex some-model.*Let me look\..*lookup.*circle.*round.*思考过程.*Think of circles.*<script>.*Folded.*Archimedes\.$/s,
    /And then\?$/,
    /Half a sen这条回复被中断了。$/,
  ]);
  await expect(page.getByText("Another branch")).toHaveCount(0);
  await expect(page.getByText("Think of")).toBeHidden();
  await page.getByText("notes.txt").click();
  await expect(page.locator("mark")).toHaveText("<b>two</b>");
  await expect(page.getByRole("cell", { name: "Square" })).toBeVisible();
  await expect(page.locator(".hljs-attr")).toHaveText("class");
  for (const name of ["dot.png", /浏览器/]) {
    await page.getByRole("img", { name }).evaluate((image: HTMLImageElement) => image.decode());
  }
  const fonts = await page.evaluate(async () =>
    Array.from(await document.fonts.ready).flatMap(({ family, status }) => (status === "loaded" ? family : [])),
  );
  expect(fonts).toEqual(expect.arrayContaining(["KaTeX_Main", "KaTeX_Math", "KaTeX_AMS"]));
  await expectAccessible(page);

  await page.getByLabel("脚注 1", { exact: true }).click();
  await expect(page.locator(":target")).toHaveText("Archimedes.");
  await page.getByLabel("从脚注 1 返回正文").click();
  await expect(page.locator(":target")).toHaveText("1");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(24, 24, 23)");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("Folded")).toBeVisible();
  expect(requests.filter((url) => !url.startsWith("data:"))).toEqual([pathToFileURL(path).href]);
});
