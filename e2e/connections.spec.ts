import { expect, expectAccessible, test } from "./fixtures";
import { pick } from "./fixtures/shell";

test("a second Custom reaches the picker, and its chat outlives a new name, a lost model and its removal", async ({
  page,
  context,
  provider,
}) => {
  const settings = await context.newPage();
  const press = (name: string) => settings.getByRole("button", { name, exact: true }).last().click();
  await settings.goto("/settings");
  await settings.getByLabel("Service").selectOption("custom");
  await settings.getByLabel("Name").fill("Lab");
  await settings.getByLabel("Base URL").fill(`${provider.baseUrl}/lab`);
  await settings.getByLabel("Model", { exact: true }).fill("small");
  await press("Add a model");
  await settings.keyboard.type("large");
  await expectAccessible(settings);
  await settings.keyboard.press("Enter");
  await expect(settings.getByRole("button", { name: "Add a connection" })).toBeFocused();

  const message = page.getByRole("textbox", { name: "Message", exact: true });
  const picker = page.getByRole("combobox", { name: "Model", exact: true });
  const another = page.getByRole("combobox", { name: "Another model" });
  await page.goto("/");
  await pick(picker, { name: "large" });
  await press("Edit Lab");
  await settings.getByLabel("Name").fill("Bench");
  await settings.keyboard.press("Enter");
  await expect(settings.getByRole("button", { name: "Edit Bench" })).toBeFocused();

  provider.script({ status: 404, body: { error: { message: "model 'large' not found" } } }, "Small is here");
  await message.fill("first");
  await message.press("Enter");
  await pick(another, { name: "small" });
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByTestId("reply-text")).toHaveText("Small is here");
  expect(provider.requests.at(-1)).toMatchObject({ path: "/v1/lab/chat/completions", body: { model: "small" } });

  await press("Remove Bench");
  await press("Remove Bench");
  await expect(settings.getByRole("button", { name: "Add a connection" })).toBeFocused();
  await page.reload();
  await expect(page.getByText("This chat uses small, whose connection is gone")).toBeVisible();
  await message.fill("second");
  await message.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: 'The connection "Bench" was removed' })).toBeVisible();
  await message.fill("third, half typed");
  await expectAccessible(page);
  await pick(another, "");
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByTestId("reply-text")).toHaveCount(2);
  expect(provider.requests.at(-1)?.path).toBe("/v1/chat/completions");
  expect(provider.requests.at(-1)?.body.messages.at(-1)?.content).toBe("second");
  await expect(message).toHaveValue("third, half typed");
});
