import { expect, test } from "./fixtures";
import { button } from "./fixtures/chat";

test("a refused value is named by its label, in the page's language", async ({ page, request, browser, site }) => {
  const { id } = await (await request.post("/api/classes", { data: { title: "Forms" } })).json();
  await page.goto(`/class/${id}`);
  const limit = page.locator("[name=replyTokens]");
  await limit.fill("4");
  await button(page, "Save").click();
  await expect(page.getByText("Correct “Tokens in a reply”: it must be at least 16.")).toBeVisible();

  // This form's controls have no names.
  const chinese = await browser.newPage({ locale: "zh-CN", baseURL: site.url });
  await chinese.goto("/join");
  await chinese.getByLabel("课堂码").fill("ABCDEF");
  await chinese.getByLabel("昵称").fill("  ");
  await button(chinese, "加入").click();
  await expect(chinese.getByText("请更正“昵称”：不能为空。")).toBeVisible();
  await chinese.close();
});
