import { readFileSync } from "node:fs";
import { join } from "node:path";
import { caller, joinAs, question, TOKEN, teacherAt } from "../lib/testing/classroom";
import { readEvents } from "../lib/testing/events";
import { getTinyModel, TINY_MODEL_ID } from "../lib/testing/tiny-model";
import { expect, test } from "./fixtures";
import { button, editor, openEditor, replaceInEditor, replies, say, settled, submit } from "./fixtures/chat";
import { PROBED } from "./fixtures/probe";

const UNREACHABLE = /Cannot reach the Soulscope server\. Check that it is running/;
const SUITE = "samples: 1\ndefaultTest: {assert: [{type: contains, value: OK}]}\ntests: [a, b, c, d, e]";

test.describe("in the browser", () => {
  test.use({ siteOptions: { env: PROBED, files: { "SOUL.md": "Old text" } } });

  test("killed during a reply, then during a save: the text, the file and the draft all stay", async ({
    page,
    provider,
    site,
  }) => {
    provider.script({ text: ["so far", " and more"], holdAfter: 1 }, "whole");
    await page.goto("/");
    await openEditor(page);
    await submit(page, "q");
    await expect(replies(page)).toHaveText("so far");
    await site.stop("SIGKILL");
    await expect(page.getByRole("article").getByText(UNREACHABLE)).toBeVisible();
    await expect(replies(page)).toHaveText("so far");
    await site.restart();
    await page.getByRole("article").getByRole("button", { name: "Retry" }).click();
    await expect(replies(page)).toHaveText("whole");

    const draft = "DIE HALF WAY through writing this";
    await replaceInEditor(page, draft);
    await editor(page).press("ControlOrMeta+s");
    await expect(page.getByText(UNREACHABLE).first()).toBeVisible();
    expect(readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe("Old text");
    await site.restart({ env: {} });
    await page.reload();
    await expect(editor(page)).toHaveText(draft);
    await editor(page).press("ControlOrMeta+s");
    await expect.poll(() => readFileSync(join(site.workspace, "SOUL.md"), "utf8")).toBe(draft);
  });

  test("offline during a reply: the text and the next question stay, and Retry works once online", async ({
    page,
    context,
    provider,
  }) => {
    provider.script({ text: ["so far", " and more"], holdAfter: 1 }, "back");
    await page.goto("/");
    await submit(page, "q");
    await expect(replies(page)).toHaveText("so far");
    await context.setOffline(true);
    // Chromium lets a stream that is already open run on, as a short outage does.
    provider.release();
    await settled(page);
    await say(page, "asked offline");
    await expect(page.getByRole("article").getByText(UNREACHABLE).last()).toBeVisible();
    await context.setOffline(false);
    await page.reload();
    await expect(replies(page).first()).toContainText("so far");
    await button(page, "Retry").last().click();
    await expect(replies(page).last()).toHaveText("back");
    expect(provider.requests.at(-1).body.messages.at(-1).content).toBe("asked offline");
  });
});

test.describe("with a class", () => {
  test.use({ siteOptions: { env: { SOULSCOPE_TOKEN: TOKEN }, files: { "suites/s.yaml": SUITE } } });

  test("killed during an experiment and a class: both go on, and no finished call is repeated", async ({
    provider,
    site,
  }) => {
    const teacher = teacherAt(site.url);
    const room = await teacher.json("/api/classes", { json: { title: "Class" } });
    const student = await joinAs(site.url, room.code, "Ann");
    const { version } = await student.json("/api/personas/soul");
    await student("/api/personas/soul", { method: "PUT", json: { source: "Ann's own", version } });

    provider.script("OK", "OK", "OK", { text: "never", holdAfter: 0 });
    const run = await teacher.json("/api/runs", { json: { suite: "s", variants: [{}], concurrency: 1 } });
    await expect.poll(() => provider.requests.length).toBe(4);
    const interrupted = readEvents(student("/api/chat", question("q"))).catch(() => "cut");
    await expect.poll(() => provider.requests.length).toBe(5);
    const { spent } = await teacher.json(`/api/classes/${room.id}`);
    expect(spent).toBeGreaterThan(0);
    await site.stop("SIGKILL");
    expect(await interrupted).toBe("cut");

    provider.script("OK");
    await site.restart();
    expect(await teacher.json(`/api/classes/${room.id}`)).toMatchObject({ code: room.code, spent });
    const events = await readEvents(student("/api/chat", question("q")));
    expect([events[0].body.messages[0].content, events.at(-1).type]).toEqual(["Ann's own", "done"]);
    // The dead process holds the run until its lease ends.
    await expect
      .poll(() => teacher.json(`/api/runs/${run.id}`), { timeout: 30_000 })
      .toMatchObject({ status: "done", progress: { done: 5, total: 5 } });
    const asked = provider.requests.map(({ body }) => body.messages.at(-1).content).filter((text) => text !== "q");
    expect(asked).toEqual(["a", "b", "c", "d", "d", "e"]);
  });
});

test("the embedded model's process killed during a reply: the site says so, and the next turn starts another", async ({
  site,
}) => {
  test.setTimeout(600_000);
  const { reason } = await getTinyModel("the kill of the real tiny model");
  test.skip(reason !== undefined, reason);
  const { SOULSCOPE_MODELS } = process.env;
  await site.restart({
    useProvider: false,
    env: { ...PROBED, SOULSCOPE_EMBEDDED_MODEL: TINY_MODEL_ID, SOULSCOPE_MODELS },
  });
  const ask = (more) => caller(site.url)("/api/chat", question("Count.", { persona: null, ...more }));
  // The schema forbids an early end.
  const schema = { type: "array", items: { type: "string", minLength: 50 }, minItems: 400 };
  const response = await ask({ response_format: { type: "json_schema", json_schema: { name: "endless", schema } } });
  const copy = response.clone();
  let received = "";
  for await (const text of copy.body.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })) {
    received += text;
    if (received.includes('"type":"text"')) break;
  }
  process.kill(Number([...site.output().matchAll(/^child: (\d+)/gm)].at(-1)[1]), "SIGKILL");
  expect((await readEvents(response)).at(-1)).toMatchObject({
    code: "embedded_crashed",
    message: expect.stringContaining("Retry starts it again"),
  });
  expect((await readEvents(ask({ max_tokens: 2 }))).at(-1).type).toBe("done");
});
