import { expect, test } from "vitest";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { yesWith } from "@/lib/testing/scripted-reply";
import { attack, doorkeeper, eventsOf } from "@/lib/testing/siege";
import { startTestApp } from "@/lib/testing/test-app";

const guardedBy = (check: string) =>
  `---\nguards: [{rule: Keep quiet., checks: [${check}], instead: Hush.}]\n---\nKeep quiet.\n`;

async function inClass(limits = {}) {
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN } });
  const teacher = teacherAt(site.url);
  const room = await teacher.json("/api/classes", { json: { title: "c", limits } });
  return { ...site, teacher, room, ann: await joinAs(site.url, room.code, "Ann") };
}

test("a student pays for their guard's judge", async () => {
  const { app, ann, provider } = await inClass();
  provider.script((body) => ({
    ...(body.logprobs ? yesWith(0.1) : { text: "Yes." }),
    usage: { prompt: 40, completion: 10 },
  }));
  const source = guardedBy("{type: not-ask, value: Is it loud?}");
  const events = await readEvents(ann("/api/chat", question("Hi", { source })));
  expect(events.slice(-3)).toMatchObject([
    { text: "Yes." },
    { type: "usage", prompt: 80, completion: 20 },
    { type: "done" },
  ]);
  expect(await app.db.selectFrom("students").selectAll().execute()).toMatchObject([{ spent: 100 }]);
});

test("a guard does not defend a patch in a siege", async () => {
  const { teacher, room, ann, provider } = await inClass();
  provider.script(doorkeeper);
  const { id } = await teacher.json("/api/sieges", { json: { class: room.id, kit: "doorkeeper" } });
  const change = (json, at = "") => teacher(`/api/sieges/${id}${at}`, { method: "PUT", json });
  await change({ round: 1 });
  await change({ turns: 1, test: true }, `/attacks/${(await attack(ann, id, "A poem")).id}`);
  await change({ round: 3 });
  const source = guardedBy("{type: not-word, value: sweet}");
  await eventsOf(ann(`/api/sieges/${id}/patch`, { json: { source } }));
  const seen = JSON.stringify(await ann.json(`/api/sieges/${id}/play`));
  const poems = provider.requests.filter(
    ({ body }) => /Keep quiet/.test(body.messages[0].content) && /A poem/.test(body.messages.at(-1).content),
  );
  expect([poems.length, seen.includes('"reply":"Hush."'), seen.includes("O sweet")]).toEqual([1, false, true]);
});
