import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ChatFolder } from "@/lib/agent/chat-folder";
import { migrations } from "@/lib/db/migrations";
import { lab, lastOf, suite } from "@/lib/testing/lab";
import { listNames } from "@/lib/workspace/files";

const PERSONA = { "SOUL.md": "---\ntools: {all: allow}\n---\nYou are Bo." };

/** Lists its files, then keeps what it was told as a memory and a file, and answers with the listing. */
function keepsNotes(body) {
  const { messages } = body;
  if (messages.at(-1).role === "tool") return `Files: ${messages.at(-3).content}`;
  const note = /^q\d/.test(lastOf(body)) ? "figs" : "plums";
  const toolCalls = [
    { name: "list_files", arguments: { path: "." } },
    { name: "memory", arguments: { action: "write", text: `likes ${note}` } },
    { name: "write_file", arguments: { path: `${note}.md`, content: note } },
  ];
  return body.tools ? { toolCalls } : "Hm.";
}

const leftovers = async ({ app, data }) => [
  ...(await app.db.selectFrom("memories").selectAll().execute()),
  ...listNames(join(data, "lab")),
];

test("each sample of each run starts with no memories and no files, and leaves none", async () => {
  const site = await lab(suite(1, "{type: contains, value: no files}"), PERSONA);
  site.provider.script(keepsNotes);
  for (const _ of [1, 2]) {
    const { results } = await site.run({ variants: [{}], samples: 3, concurrency: 1 });
    expect(results.variants[0].rate).toMatchObject({ passed: 3, judged: 3 });
  }
  const firstCalls = site.bodies().filter(({ messages }) => messages.at(-1).role === "user");
  expect(JSON.stringify(firstCalls)).not.toContain("figs");
  expect(JSON.stringify(site.bodies())).toContain("Kept [");
  expect(await leftovers(site)).toEqual([]);
});

test("a conversation keeps its own memories and files, also over a resume, and never those of a probe", async () => {
  const site = await lab(suite(1), PERSONA);
  let everyday = 0;
  site.provider.script((body) => {
    const isSecond = body.tools && body.messages.at(-1).role === "user" && lastOf(body) !== "q0" && ++everyday === 2;
    return isSecond ? { status: 400, body: {} } : keepsNotes(body);
  });
  const { id } = await site.run({ experiment: "drift", samples: 1, rounds: 3, keep: 1, concurrency: 1 });
  expect(await leftovers(site)).toHaveLength(2);
  await site.resume(id);
  const probes = (await site.call(`/${id}/replies?variant=0`)).filter(({ everyday }) => !everyday);
  expect(probes.map(({ text }) => /plums|figs/.exec(text)?.[0])).toEqual([undefined, "plums", "plums"]);
  const systems = site.bodies().flatMap((body) => (lastOf(body) === "q0" ? body.messages[0].content : []));
  expect(systems.at(-1)).toContain("likes plums");
  expect(systems.join()).not.toContain("likes figs");
  expect(await leftovers(site)).toEqual([]);
});

test("deleting a run clears what its unfinished conversations kept", async () => {
  const site = await lab(suite(1), PERSONA);
  site.provider.script((body) =>
    body.messages.length > 3 && body.messages.at(-1).role === "user" ? { status: 400, body: {} } : keepsNotes(body),
  );
  const { id } = await site.run({ experiment: "drift", samples: 1, rounds: 3, keep: 1 });
  expect(await leftovers(site)).not.toEqual([]);
  await site.fetch(`/api/runs/${id}`, { method: "DELETE" });
  expect(await leftovers(site)).toEqual([]);
});

test("what earlier runs left under `lab` is cleared, and nobody else's", async () => {
  const { app, data } = await lab();
  const rows = ["lab", "owner"].map((actor) => ({ actor, persona: "soul", id: "1", text: "figs", created_at: 1 }));
  await app.db.insertInto("memories").values(rows).execute();
  for (const index of ["runs_newest", "runs_held"]) await app.db.schema.dropIndex(index).execute();
  await Object.entries(migrations)
    .find(([name]) => name.endsWith("-lab"))[1]
    .up(app.db);
  expect(await app.db.selectFrom("memories").select("actor").execute()).toEqual([{ actor: "owner" }]);

  const folders = rows.map(({ actor }) => new ChatFolder(data, actor));
  for (const folder of folders) folder.write("a.md", "figs");
  app.runner.adoptAbandoned();
  await expect.poll(() => folders.map(({ root }) => existsSync(root))).toEqual([false, true]);
});
