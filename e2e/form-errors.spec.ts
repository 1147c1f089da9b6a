import { expect, test } from "./fixtures";
import { button } from "./fixtures/chat";

test.use({ locale: "zh-CN" });

test("a refused value is named by its label, in the page's language", async ({ page, request }) => {
  const { id } = await (await request.post("/api/classes", { data: { title: "Forms" } })).json();
  await page.goto(`/class/${id}`);
  await page.getByLabel("单条回复的 token").fill("4");
  await button(page, "保存").click();
  await expect(page.getByText("请更正“单条回复的 token”：至少为 16。")).toBeVisible();

  // This form's controls have no names.
  await page.goto("/join");
  await page.getByLabel("课堂码").fill("ABCDEF");
  await page.getByLabel("昵称").fill("  ");
  await button(page, "加入").click();
  await expect(page.getByText("请更正“昵称”：不能为空。")).toBeVisible();
});
