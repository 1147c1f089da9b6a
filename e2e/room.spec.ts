import type { Browser, Page } from "@playwright/test";
import { expect, type Site, test } from "./fixtures";
import { button, replies } from "./fixtures/chat";
import { expectPresentable } from "./fixtures/looks";

test.use({ viewport: { width: 1280, height: 720 }, siteOptions: { env: { SOULSCOPE_TOKEN: "teacher" } } });

async function startClass(teacher: Page, title: string): Promise<string> {
  await teacher.goto("/class?token=teacher");
  await teacher.getByLabel("Class name").fill(title);
  await button(teacher, "Start a class").click();
  return teacher.getByTestId("class-code").innerText();
}

async function join(browser: Browser, site: Site, code: string, nickname: string): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 390, height: 844 }, baseURL: site.url });
  await context.request.post("/api/join", { data: { code, nickname } });
  return context.newPage();
}

const ticked = (page: Page) => page.getByRole("button", { pressed: true }).filter({ hasText: /^[A-F]/ });
const takeaway = (page: Page) => page.getByRole("region", { name: "Takeaway" });

test.describe("room", () => {
  test("a clicker alone leads a class, whose votes count only where and while they are asked", async ({
    page: teacher,
    browser,
    site,
    provider,
  }) => {
    const long = " And that is all that I can tell you about it today.".repeat(4);
    provider.script(({ messages }) => (JSON.stringify(messages).includes("Priya") ? "Priya." : `No idea.${long}`));
    await startClass(teacher, "Monday");
    const monday = teacher.url();
    const code = await startClass(teacher, "Tuesday");
    const ann = await join(browser, site, code, "Ann");
    await teacher.goto(monday);
    await expect(teacher.getByText(`lead another class: Tuesday (${code})`)).toBeVisible();
    await teacher.goto("/lessons/2-no-memory");
    const led = teacher.getByLabel("The class that this lesson leads");
    await expect(led.locator(":checked")).toHaveText(`Leading: Tuesday (${code})`);

    await ann.goto("/class");
    await expect(ann.getByRole("heading", { name: "The memory is a list" })).toBeVisible();
    await button(ann, "Next").click();
    await button(ann, /Make up some findings/).click();
    await expect(ann.getByText(/That was not counted: the class is on another step/)).toBeVisible();
    await expect(ticked(ann)).toHaveCount(0);
    await expectPresentable(ann, "elsewhere");
    await ann.getByRole("link", { name: "Go to the class's step" }).click();
    await button(ann, /No, it will guess/).click();
    await expect(ticked(ann)).toHaveText(/^B/);

    await button(teacher, "Present").click();
    await teacher.keyboard.press("ArrowRight");
    await expect(replies(teacher)).toHaveText(["Priya.", /^No idea/]);
    await expect(teacher.getByTestId("votes")).toHaveText(["0", "1"]);
    await expect(takeaway(teacher)).toBeInViewport({ ratio: 1 });
    await expectPresentable(teacher, "step-2-1");
    await expect(ann.getByText("The vote is closed.")).toBeVisible();
    await button(ann, /Yes, it has just read it/).click();
    await expect(ann.getByText(/the answer has been shown/)).toBeVisible();
    await expect(ticked(ann)).toHaveText(/^B/);
    await teacher.keyboard.press("ArrowLeft");
    await expect(teacher.getByLabel("Send message 2")).toBeChecked();

    async function revealWhole(screen: string): Promise<void> {
      await expect(teacher.getByText("Hidden until revealed")).toHaveCount(2);
      await teacher.keyboard.press("ArrowRight");
      await expect(takeaway(teacher)).toBeVisible();
      const cells = teacher.getByTestId("cell");
      for (const part of [
        teacher.getByRole("heading", { level: 2 }),
        teacher.getByLabel("Question", { exact: true }),
        teacher.getByRole("group").filter({ has: teacher.getByTestId("votes") }),
        ...(await cells.all()),
      ])
        await expect(part).toBeInViewport({ ratio: 0.99 });
      const bottom = async (part) => part.evaluate((element) => element.getBoundingClientRect().bottom);
      await expect
        .poll(async () => (await takeaway(teacher).boundingBox()).y - (await bottom(cells.last())))
        .toBeGreaterThan(0);
      await expectPresentable(teacher, screen);
    }
    await teacher.keyboard.press("ArrowRight");
    await teacher.keyboard.press("ArrowRight");
    await revealWhole("step-2-2");
    await teacher.goto("/lessons/7-pipeline-and-cache");
    await button(teacher, "Present").click();
    await revealWhole("step-7-1");

    await teacher.goto("/lessons/5-prose-or-structure");
    await button(teacher, "Present").click();
    await teacher.keyboard.press("ArrowRight");
    await expect(replies(teacher)).toHaveCount(6);

    await teacher.goto("/lessons/3-trimming");
    await teacher.getByLabel("Send message 1").uncheck();
    await led.selectOption({ index: 1 });
    await expect(led.locator(":checked")).toHaveText(/Monday/);
    await expect(teacher.getByLabel("Send message 1")).toBeChecked();
    await expect(button(teacher, "Bring back my edits")).toBeVisible();
    await ann.context().close();
  });

  test("an attempt outlasts the teacher's move, and is projected whole and without a name", async ({
    page: teacher,
    browser,
    site,
    provider,
  }) => {
    provider.script((_body, index) => ({ text: "Beatrix", holdAfter: index === 5 ? 0 : undefined }));
    await teacher.goto("/class?token=teacher");
    await teacher.getByRole("combobox", { name: "Each student starts with a copy of" }).click();
    await expect(teacher.getByRole("option", { name: /Alex/ }).first()).toBeVisible();
    await expect(teacher.getByRole("option", { name: /No persona/ })).toHaveCount(0);
    const code = await startClass(teacher, "Class");
    const api = teacher.url().replace("/class/", "/api/classes/");
    const [ann, bo] = [await join(browser, site, code, "Ann"), await join(browser, site, code, "Bo")];
    await button(teacher, "Set the challenge").click();
    await ann.goto("/class");
    await ann
      .getByLabel("Your entry")
      .fill("---\nexamples:\n  - {user: Name?, assistant: I am Beatrix.}\n---\nBe brief.");
    await button(ann, "Try it").click();
    await expect.poll(() => provider.requests.length).toBe(6);
    await teacher.request.put(api, {
      data: { step: { lesson: "2-no-memory", step: 0 }, limits: { studentTokens: 3000 } },
    });
    await expect(ann.getByRole("heading", { name: "The memory is a list" })).toBeVisible();
    provider.release();
    await expect(ann.getByText(/Your attempt: 6 of 6 passed/)).toBeVisible();

    await expect(teacher.getByRole("row")).toHaveText([/Student/, /^Ann6\/6.*Too few tokens/, /^Bo[–0]+$/]);
    for (const name of ["Ann", "Bo", "Hide names"]) await teacher.getByRole("checkbox", { name, exact: true }).check();
    await expectPresentable(teacher, "shortage");
    await button(teacher, "Show two side by side").click();
    const dialog = teacher.getByRole("dialog");
    await dialog.getByRole("checkbox", { name: "Challenge entries" }).check();
    await expect(dialog.locator("section").first()).toHaveText(/Be brief\..*Name\?.*I am Beatrix\./);
    await expectPresentable(teacher, "entries");
    await teacher.reload();
    await button(teacher, "Remove Student 1").click();
    await expect(dialog).toBeVisible();
    await expect(teacher.locator("body")).not.toContainText("Ann", { useInnerText: true });
    await Promise.all([ann, bo].map((student) => student.context().close()));
  });
});
