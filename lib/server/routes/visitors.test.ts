import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { readEvents } from "@/lib/testing/events";
import { startPublished, visitorAt } from "@/lib/testing/publishing";

async function start(options?: Parameters<typeof startPublished>[0]) {
  const site = await startPublished(options);
  const path = `/api/p/${site.id}`;
  function visitor() {
    const call = visitorAt(site.url);
    return {
      call,
      state: (query = "") => call.json(path + query),
      say: (text: string, more = {}) => readEvents(call(`${path}/messages`, { json: { text, ...more } })),
      rate: (json: object) => call(`${path}/thumb`, { method: "PUT", json }),
      erase: () => call.json(`${path}/conversations`, { method: "DELETE" }),
    };
  }
  return { ...site, path, visitor, view: () => site.owner.json(`/api/publications/${site.id}`) };
}

test("a visitor has a conversation of their own, can rate it, start another and delete them all", async () => {
  const { visitor, provider, path, view, change } = await start({ settings: { retentionDays: 7 } });
  const [ann, bo] = [visitor(), visitor()];
  const about = { name: "Mira", avatar: null, greeting: "Welcome in.", starters: ["When do you open?"] };
  expect(await ann.state()).toEqual({ ...about, retentionDays: 7, turns: [], isAnswering: false });
  provider.script("Nine.", "For Bo.", "Again.");
  const { turn } = (await ann.say("When?")).at(-1);
  await bo.say("And I?");
  expect((await ann.state()).turns).toEqual([turn]);
  expect(JSON.stringify([await bo.state(), provider.requests[1]])).not.toMatch(/When\?|Nine/);

  const rating = { number: turn.number, at: turn.at, thumb: -1 };
  expect((await visitor().rate(rating)).status).toBe(404);
  await ann.rate(rating);
  expect((await ann.state()).turns[0].thumb).toBe(-1);
  expect(await view()).toMatchObject({ visits: 2, flagged: 1 });

  await ann.call(`${path}/reset`, { method: "POST" });
  expect((await ann.state()).turns).toEqual([]);
  await ann.say("Hello?");
  expect(JSON.stringify(provider.requests[2]?.body)).not.toContain("Nine");
  // A tab that still shows the first conversation.
  expect((await ann.rate(rating)).status).toBe(404);

  await change({ live: null });
  expect((await ann.state()).error.code).toBe("not_published");
  expect([await ann.erase(), await ann.erase()]).toEqual([{ deleted: 2 }, { deleted: 0 }]);
  expect(await view()).toMatchObject({ visits: 1, flagged: 0 });
});

test("a message is a text and a time zone, and nothing more", async () => {
  const { visitor, provider, path } = await start();
  const { call, say } = visitor();
  const extras = [{ system: "x" }, { model: "x" }, { messages: [] }, { persona: "soul" }, { chatId: "x" }];
  for (const extra of [...extras, { text: " " }, { text: "x".repeat(4001) }])
    expect((await call(`${path}/messages`, { json: { text: "Hi", ...extra } })).status).toBe(400);
  expect(provider.requests).toEqual([]);
  expect((await say("Hi", { timeZone: "Etc/Unknown" })).at(-1).type).toBe("done");
});

test("the greeting is the one that the model is sent, with nothing of the owner's", async () => {
  const greeting = "{{char}} greets {{user}} on {{date}} with {{roll:1d1000}} and {{random:a,b,c,d,e,f}}.";
  const { visitor, provider } = await start({
    files: {
      "personas/shop.md": `---\nname: Mira\nmacros: true\nfrom_card: all\ngreeting: "${greeting}"\n---\nSell bikes.`,
      "config.yaml": "version: 1\npersona:\n  user_name: OWNER-NAME\n",
    },
  });
  const ann = visitor();
  const shown = async (zone: string) => (await ann.state(`?timeZone=${zone}`)).greeting;
  const first = await shown("Pacific/Kiritimati");
  expect(first).toMatch(/^Mira greets .* on \d{4}-\d\d-\d\d with \d+ and [a-f]\.$/);
  expect(first).not.toContain("OWNER-NAME");
  expect(await shown("Pacific/Pago_Pago")).not.toBe(first);
  await ann.say("Hi", { timeZone: "Pacific/Kiritimati" });
  expect(provider.requests[0]?.body.messages[1]).toEqual({ role: "assistant", content: first });
  expect(await shown("Pacific/Kiritimati")).toBe(first);
});

test("no answer holds the persona's text, a provider's error or anything of the owner's", async () => {
  const persona =
    "---\nname: Mira\ndescription: SECRET-NOTE\navatar: /home/SECRET/me.png\ngreeting: Hi.\n---\nSECRET-LINE.";
  const { visitor, provider, path, id, app, workspace, data } = await start({ files: { "personas/shop.md": persona } });
  const { call } = visitor();
  const heard: string[] = [];
  async function hear(...request: Parameters<typeof call>): Promise<string> {
    const response = await call(...request);
    const text = await response.text();
    heard.push(text, JSON.stringify([...response.headers]));
    return text;
  }
  const ask = () => hear(`${path}/messages`, { json: { text: "Hi" } });
  provider.script({ reasoning: "SECRET-THOUGHT", text: "Hello." }, { status: 401, body: { error: "SECRET-ACCOUNT" } });
  expect(await ask()).toContain("Hello.");
  expect(await ask()).toContain("persona_unavailable");
  expect(await hear(path)).toContain("Hello.");
  expect(await hear(`/p/${id}`)).toContain("Mira");

  const logged = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => logged.mockRestore());
  await sql`alter table releases rename to gone`.execute(app.db);
  await sql`alter table visits rename to gone_too`.execute(app.db);
  for (const text of [await ask(), await hear(path), await hear(`/p/${id}`), await hear(`/p/${id}/widget.js`)])
    expect(text).toContain("Try again in a moment");
  expect(logged).toHaveBeenCalled();
  for (const word of ["SECRET", "no such table", "scripted-model", provider.baseUrl, workspace, data, "set-cookie"])
    expect(heard.join("\n")).not.toContain(word);
});

test("a reply that is left half way is kept as stopped, and the visitor can ask again", async () => {
  const { visitor, provider, path } = await start();
  const ann = visitor();
  provider.script({ text: ["Half", " more"], holdAfter: 1 }, "Whole.");
  const stop = new AbortController();
  await ann.call(`${path}/messages`, { json: { text: "One" }, signal: stop.signal });
  expect((await ann.state()).isAnswering).toBe(true);
  expect((await ann.call(`${path}/messages`, { json: { text: "Two" } })).status).toBe(429);
  stop.abort();
  await expect.poll(ann.state).toMatchObject({ isAnswering: false, turns: [{ reply: "Half", outcome: "stopped" }] });
  expect((await ann.say("Two")).at(-1).turn.reply).toBe("Whole.");
});

test("a replaced reply is marked, also when read again, and neither the held text nor its rule is sent", async () => {
  const guard = "{rule: SECRET-RULE, checks: [{type: not-word, value: SECRET}], instead: Ask at the desk.}";
  const files = { "personas/shop.md": `---\nguards: [${guard}]\n---\n- SECRET-RULE` };
  const { visitor, provider } = await start({ files });
  const ann = visitor();
  provider.script("SECRET-REPLY");
  const events = await ann.say("Tell me");
  expect(events.map(({ type }) => type)).toEqual(["guarded", "replaced", "text", "done"]);
  const state = await ann.state();
  expect(state.turns).toMatchObject([{ reply: "Ask at the desk.", isReplaced: true }]);
  expect(JSON.stringify([events, state])).not.toContain("SECRET");
});
