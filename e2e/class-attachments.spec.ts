import { expect, test } from "./fixtures";
import { composer, lastSent, say } from "./fixtures/chat";

test.use({ siteOptions: { env: { SOULSCOPE_TOKEN: "teacher" } } });

test("a student attaches only once the teacher allows it, and their chats are never synced", async ({
  page: teacher,
  browser,
  site,
  provider,
}) => {
  await teacher.goto(site.link);
  const { id, code } = await (await teacher.request.post("/api/classes", { data: { title: "Class" } })).json();
  await teacher.goto(`/class/${id}`);
  const student = await browser.newPage({ baseURL: site.url });
  const asked: string[] = [];
  student.on("request", (request) => asked.push(request.url()));
  await student.request.post("/api/join", { data: { code, nickname: "Ada" } });
  await student.goto("/");
  await composer(student).evaluate((field) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x"], "early.txt"));
    field.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
  });
  await expect(student.getByText("Your teacher has not allowed attachments")).toBeVisible();
  const input = student.getByLabel("Attach", { exact: true });
  await expect(input).toHaveCount(0);

  await teacher.getByRole("checkbox", { name: /Students may attach/ }).check();
  await input.setInputFiles({ name: "essay.txt", mimeType: "text/plain", buffer: Buffer.from("My essay.") });
  await expect(student.getByTestId("request-strip")).toContainText("for your message");
  await say(student, "Is it good?");
  await expect.poll(() => lastSent(provider).at(-1)).toContain("My essay.");
  expect(asked.filter((url) => url.includes("/api/sync"))).toEqual([]);
  await student.close();
});
