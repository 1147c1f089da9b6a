import { expect, test } from "./fixtures";
import { button, composer, replies } from "./fixtures/chat";

/** Long enough for the first click's request to return, and for something else to lie under the pointer. */
const UNHURRIED = { delay: 100 };

test("a double click on a button does its action once", async ({ page, provider, request }) => {
  const listed = async (path: string) => (await request.get(path)).json();

  provider.script({ text: ["Half", " and whole."], holdAfter: 1 }, "Fine.");
  await page.goto("/");
  await composer(page).fill("Hello");
  await button(page, "Send").dblclick(UNHURRIED);
  await expect(replies(page)).toHaveText("Half");
  provider.release();
  await expect(replies(page)).toHaveText("Half and whole.");

  for (const text of ["One", "Two", "Three"]) await request.post("/api/personas/soul/memories", { data: { text } });
  await page.goto("/personas/memories");
  await button(page, "Delete").first().dblclick(UNHURRIED);
  await expect(button(page, "Undo")).toBeVisible();
  expect((await listed("/api/personas/soul/memories")).memories).toHaveLength(2);

  // Two presses of Enter, while the server is slow.
  const held: (() => Promise<void>)[] = [];
  await page.route("**/memories/*", (route) => void held.push(() => route.continue()));
  await button(page, "Delete").first().press("Enter");
  await page.keyboard.press("Enter");
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await held[0]?.();
  await expect(button(page, "Delete")).toHaveCount(1);
  expect(held).toHaveLength(1);
  await page.unrouteAll();

  await page.goto("/personas");
  await button(page, /^More for/)
    .first()
    .dblclick(UNHURRIED);
  await page.getByRole("menuitem", { name: "Duplicate" }).dblclick(UNHURRIED);
  await expect(page.getByRole("heading", { name: / copy/ })).toHaveCount(1);
  await button(page, "New persona").dblclick(UNHURRIED);
  await expect(page.getByRole("dialog")).toBeVisible();

  await page.goto("/class");
  await button(page, "Start a class").dblclick(UNHURRIED);
  await expect(page.getByTestId("class-code")).toBeVisible();
  expect(await listed("/api/classes")).toHaveLength(1);

  await page.goto("/lab");
  await button(page, "Run").dblclick(UNHURRIED);
  await expect(page).toHaveURL(/\/lab\/runs\//);
  expect(await listed("/api/runs")).toHaveLength(1);
});
