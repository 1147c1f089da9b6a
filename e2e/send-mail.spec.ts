import { startSmtp } from "../lib/testing/smtp";
import { expect, test } from "./fixtures";
import { button, submit } from "./fixtures/chat";

test.use({ siteOptions: { files: { "SOUL.md": "---\ntools: [send_email]\n---\nYou write to customers." } } });

test("the card shows who gets what, and the built server sends it once approved", async ({ page, provider, site }) => {
  const smtp = await startSmtp();
  try {
    await site.restart({ env: smtp.env });
    const mail = { to: ["ann@example.org", "bo@example.org"], subject: "Ready", text: "Your bike is ready." };
    provider.script({ toolCalls: [{ name: "send_email", arguments: mail }] }, "Sent.");
    await page.goto(site.url);
    await submit(page, "Tell them");
    const card = page.getByTestId("call");
    await expect(card.getByRole("definition")).toHaveText([mail.to.join("\n"), mail.subject, mail.text]);
    expect(smtp.mails).toEqual([]);
    await button(page, "Approve").click();
    await expect(card).toContainText("done");
    expect(smtp.mails.map(({ to }) => to)).toEqual([mail.to]);
  } finally {
    await smtp.close();
  }
});
