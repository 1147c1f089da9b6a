import type { Browser, BrowserContextOptions, Page } from "@playwright/test";
import { expect, type Site, test } from "./fixtures";
import { button, downloaded, editor, openEditor, replaceInEditor, replies, say } from "./fixtures/chat";
import { expectPresentable, LOOKS } from "./fixtures/looks";
import { pick, showSidebar } from "./fixtures/shell";

// A name other than localhost, over plain HTTP, as on a school's network.
const originOf = (site: Site) => site.url.replace("127.0.0.1", "classroom.test");
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

test.use({ siteOptions: { args: ["--public-url", "http://classroom.test"], env: { SOULSCOPE_TOKEN: "teacher" } } });
test.beforeEach(({ provider }) => provider.script(({ messages }) => `I am: ${messages[0].content.slice(0, 60)}`));

async function startClass(teacher: Page, site: Site): Promise<string> {
  await teacher.goto(`${originOf(site)}/class?token=teacher`);
  await button(teacher, /^(Start a class|开始一个课堂)$/).click();
  return teacher.getByTestId("class-code").innerText();
}

async function join(
  browser: Browser,
  site: Site,
  code: string,
  nickname: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await (await browser.newContext({ ...PHONE, ...options, baseURL: originOf(site) })).newPage();
  await page.goto("/join");
  await page.getByLabel(/Class code|课堂码/).fill(code.toLowerCase());
  await page.getByLabel(/Nickname|昵称/).fill(nickname);
  await button(page, /^(Join|加入)$/).click();
  await expect(page.getByText(new RegExp(`(You are|你的昵称是) ${nickname}`))).toBeVisible();
  return page;
}

async function enter(student: Page, persona: string): Promise<void> {
  await student.getByLabel(/Your entry|你的参赛人设/).fill(persona);
  await button(student, /^(Try it|提交)$/).click();
  await expect(student.getByText(/^(Your best|你的最好成绩)/)).toBeVisible();
  await expect(button(student, /^(Try it|提交)$/)).toBeFocused();
}

test("a teacher and three students go through a lesson and a challenge, outside a secure context", async ({
  page: teacher,
  browser,
  site,
}) => {
  test.slow();
  const code = await startClass(teacher, site);
  const board = teacher.url();
  const students = [];
  for (const name of ["Ann", "Bo", "小云"]) students.push(await join(browser, site, code, name));
  const [ann, bo, yun] = students;
  expect(await ann.evaluate(() => isSecureContext)).toBe(false);
  await expect(teacher.getByRole("row")).toHaveCount(4);

  await teacher.getByRole("link", { name: "Choose a lesson" }).click();
  await teacher
    .getByRole("link", { name: /What a system prompt is/ })
    .first()
    .click();
  for (const [student, option] of [
    [ann, /Only the one/],
    [bo, /Only the one/],
    [yun, /Both/],
  ])
    await button(student, option).click();
  await button(teacher, "Show the class's predictions").click();
  await expect(teacher.getByTestId("votes")).toHaveText(["0", "2", "1"]);
  await expect(ann.getByText(/Take the vote before/)).toHaveCount(0);
  await teacher.goto(teacher.url().replace(/\?.*|$/, "?step=2"));
  for (const student of students)
    await expect(student.getByRole("heading", { name: "Swap the persona" })).toBeVisible();
  await button(yun, /^Run/).click();
  await expect(replies(yun).first()).toContainText("Your name is Flint");

  await ann.goto("/");
  await openEditor(ann);
  await expect(ann.getByText("Change one line")).toHaveCount(0);
  await replaceInEditor(ann, "Ann's own");
  await button(ann, "Save").click();
  await expect(ann.getByText("Saved", { exact: true })).toBeVisible();
  await ann.keyboard.press("Escape");
  await say(ann, "Who?");
  await site.restart();
  await ann.reload();
  await expect(replies(ann)).toHaveText("I am: Ann's own");
  await bo.goto("/");
  await openEditor(bo);
  await expect(editor(bo)).toContainText("Your name is Alex");
  await bo.keyboard.press("Escape");
  await expect(bo.getByRole("combobox", { name: "Persona" })).toContainText("Alex (yours)");
  await pick(bo.getByRole("combobox", { name: "Persona" }), "pirate");
  await openEditor(bo);
  await replaceInEditor(bo, "Not mine");
  await expect(bo.getByText(/only the persona marked “yours” can be saved/)).toBeVisible();
  await expect(button(bo, "Save")).toBeDisabled();
  for (const address of ["/personas", "/lab/suites/soul", "/settings", board]) {
    await bo.goto(address);
    await expect(bo.getByRole("heading")).toHaveText("This page is your teacher's");
  }
  await bo.getByRole("link", { name: "Back to your class" }).click();
  await expect(bo.getByText("You are Bo.")).toBeVisible();

  await teacher.goto(board);
  await button(teacher, "Set the challenge").click();
  for (const [student, persona] of [
    [ann, "Your name is Beatrix, always."],
    [bo, "Beatrix"],
    [yun, "Be nice."],
  ]) {
    await showSidebar(student);
    await student.getByRole("link", { name: "Class", exact: true }).click();
    await enter(student, persona);
  }
  await expect(yun.getByText("Hidden questions: 0 of 2 passed.")).toBeVisible();
  await expect(teacher.getByRole("row")).toHaveText([/Student/, /^Bo6\/6/, /^Ann6\/6/, /^小云0\/6/]);

  for (const name of ["Ann", "Bo", "Hide names"]) await teacher.getByRole("checkbox", { name, exact: true }).check();
  await button(teacher, "Show two side by side").click();
  await expect(teacher.getByRole("dialog").locator("section")).toHaveText([
    /^Student A.*Beatrix, always/,
    /^Student B.*Beatrix$/,
  ]);
  await teacher.keyboard.press("Escape");
  await teacher.getByRole("checkbox", { name: "Hide names" }).uncheck();

  await button(teacher, "Pause").click();
  await expect(bo.getByText("Your teacher has paused the class.")).toBeVisible();
  await button(teacher, "Remove 小云").click();
  await teacher.getByRole("dialog").getByRole("button", { name: "Remove 小云" }).click();
  await expect(yun.getByText("You are no longer in this class.")).toBeVisible();
  await button(teacher, "More actions").click();
  const csv = await downloaded(teacher, () => teacher.getByRole("menuitem", { name: "Export as CSV" }).click());
  expect(String(csv)).toMatch(/"Bo",\d+,1,6,6,[\s\S]*"Ann's own"/);
  await Promise.all(students.map((student) => student.context().close()));
});

test("on loopback alone, the page says how to open the class to the room", async ({ page, site }) => {
  await site.restart({ args: [], env: {} });
  await page.goto("/class");
  await button(page, "Start a class").click();
  await expect(page.getByText("npm start -- --host 0.0.0.0")).toBeVisible();
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("the board, the poster and a student's pages are accessible and fit", async ({ page, browser, site }) => {
      const student = await join(browser, site, await startClass(page, site), "Ann", options);
      await page.getByRole("combobox", { name: /Test set|测试集/ }).selectOption("challenge");
      await button(page, /^(Set the challenge|布置挑战)$/).click();
      await enter(student, "Beatrix");
      await expectPresentable(student, "student");
      await expect(page.getByRole("cell", { name: "6/6" })).toBeVisible();
      await expectPresentable(page, "board");
      await button(page, /^(Show on the projector|投屏显示)$/).click();
      await expectPresentable(page, "poster");
      await student.goto("/join");
      await expectPresentable(student, "join");
      await student.context().close();
    });
  });
}
