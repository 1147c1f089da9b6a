import { unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { joinAs, TOKEN, teacherAt } from "../lib/testing/classroom";
import { expect, test } from "./fixtures";
import { button, downloaded } from "./fixtures/chat";
import { expectPresentable } from "./fixtures/looks";

const MARKUP = '<img src="/x" onerror="alert(1)">';
const step = (title: string) => `## ${title}
About **${title}**.
\`\`\`prediction
question: Is it ${title}?
options: [Surely, Hardly]
\`\`\`
\`\`\`experiment
{ kind: columns, question: Hi, columns: [{ label: Alex, system: Be ${title}. }] }
\`\`\`
### Takeaway
Remember ${title}.
### Notes (3 min)
PRIVATE
`;
const lesson = `---\nversion: 1\ntitle: Own </title>\n---\n${["kind", "brief", "late"].map(step).join("")}`;

test.use({ siteOptions: { env: { SOULSCOPE_TOKEN: TOKEN }, files: { "lessons/own.md": lesson } } });

const fileFrom = async (page: Page) => String(await downloaded(page, () => button(page, "Download").click()));

test("a lesson and its class become files of what was seen, across a restart", async ({
  page,
  browser,
  site,
  provider,
}) => {
  provider.script(`Hello ${MARKUP}`);
  const teacher = teacherAt(site.url);
  const room = await teacher.json("/api/classes", { json: { title: "Tuesday" } });
  const kept = async () => (await teacher.json(`/api/classes/${room.id}/handout`)).steps;
  await page.goto(`/class/${room.id}?token=${TOKEN}`);
  await button(page, "Handout").click();
  await expect(page.getByText("There is nothing to hand out yet.")).toBeVisible();
  const student = await joinAs(site.url, room.code, "Annika");
  await page.goto("/lessons/own");
  await expect(page.getByText(/^0 of 1/)).toBeVisible();
  await student("/api/class/prediction", { json: { lesson: "own", step: 0, choice: 1 } });
  await button(page, "Run").click();
  await expect.poll(kept).toMatchObject([{ runs: [{}] }]);
  await site.stop();
  await button(page, "Next").click();
  await site.restart();
  await expect.poll(kept).toHaveLength(2);

  const reader = await (await browser.newContext({ offline: true })).newPage();
  const requests: string[] = [];
  reader.on("request", (request) => requests.push(request.url()));
  async function expectFile(html: string, titles: string[]): Promise<void> {
    expect(html).not.toMatch(/PRIVATE|Annika|<script/);
    await reader.setContent(html);
    await expect(reader.getByRole("heading", { level: 2 })).toHaveText(titles);
    await expect(reader.getByRole("row", { name: "B Hardly 1 100%" })).toBeVisible();
    await expect(reader.getByRole("article")).toHaveText([`Alex ${provider.requests[0]?.body.model}Hello ${MARKUP}`]);
    await expect(reader.getByText("This experiment was not run")).toHaveCount(titles.length - 1);
    await expect(reader.getByText("Remember kind.")).toBeVisible();
    expect(requests).toEqual([]);
  }
  await page.reload();
  await button(page, "Handout").click();
  await expectFile(await fileFrom(page), ["1. kind", "2. brief", "3. late"]);
  await expect(reader).toHaveTitle("Own </title> - handout");

  await page.goto(`/class/${room.id}`);
  unlinkSync(join(site.workspace, "lessons/own.md"));
  await button(page, "Handout").click();
  await expectFile(await fileFrom(page), ["1. kind", "2. brief"]);
  await expectPresentable(page, "handout-dialog");
  await page.getByLabel("Include names").check();
  expect(await fileFrom(page)).toContain("Annika");
  await button(page, "Print").click();
  await expect(page.frameLocator("#handout-frame").getByRole("heading", { level: 1 })).toHaveCSS("font-weight", "700");
  await reader.context().close();
});
