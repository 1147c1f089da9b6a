import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findRules } from "@/lib/lab/rules/find";
import { countParts } from "@/lib/persona/character/character";
import { setCardParts } from "@/lib/persona/edit-settings";
import { EXPORT_FORMATS } from "@/lib/persona/export/formats";
import { readImport } from "@/lib/persona/import/read";
import { toPersona } from "@/lib/persona/persona";
import { CARD_PARTS } from "@/lib/prompt/section-ids";
import { imported, sentFor } from "@/lib/testing/cards";
import { joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { lab, suite } from "@/lib/testing/lab";
import { MARA } from "@/lib/testing/mara";
import { numbered, questionOf, shop, testsFor } from "@/lib/testing/rules";
import { startTestApp } from "@/lib/testing/test-app";

const stored = (name: string) => readFileSync(new URL(`../testing/fixtures/v2/${name}`, import.meta.url), "utf8");
/** What the importer wrote for MARA before there was a `from_card`. */
const EARLIER = stored("card-before-from-card.md");
const contents = ({ messages }) => messages.map(({ content }) => content);

test("a card's lore, lone samples and last word are sent as named sections, the last word after the history", async () => {
  const site = await startTestApp();
  const request = await sentFor(site, imported(MARA), ["Hello", "Hm.", "地窖在哪？"]);
  expect(request.texts).toEqual({
    "persona:intro": "You are Mara. Stay in character.",
    "persona:scenario": "## Scenario\nIt is Sunday at the inn.",
    "lore:1": "Mara keeps the Heron Inn.",
    samples: expect.stringMatching(/^# Sample lines\n.*\n\nMara: Soup first\.$/),
    "lore:2": "The cellar floods in spring.",
    greeting: "Come in.",
    "examples:1": "A room?",
    "examples:2": "Two coins.",
    "post-history": "Answer as Mara, in one line.",
  });
  expect(contents(request).slice(-3)).toEqual(["Hello", "Hm.", "地窖在哪？\n\nAnswer as Mara, in one line."]);
  expect(request.problems).toEqual([]);
  const sample = await sentFor(site, stored("card.md"), ["Hello", "Hm.", "地窖在哪？"]);
  expect(sample.messages).toEqual(request.messages);
});

test("a persona imported earlier sends what it did, until each part is switched on", async () => {
  const site = await startTestApp();
  const ask = (source: string) => sentFor(site, source, ["The cellar?"], { greeting: 2 });
  const before = [
    "You are Mara. Stay in character.\n\n## Scenario\nIt is {{weekday}} at the inn.\n",
    ...["Come in.", "A room?", "Two coins.", "The cellar?"],
  ];
  expect(await ask(EARLIER).then(contents)).toEqual(before);
  expect(await ask(setCardParts(EARLIER, [])).then(contents)).toEqual(before);
  const withAddOns = await ask(EARLIER.replace("macros: true", "sections: all"));
  expect(JSON.stringify(withAddOns.messages)).not.toMatch(/Heron|floods|Soup|one line|closed|is Sunday at/);

  const marks = { lorebook: "Heron", instructions: "one line", samples: "Soup", greetings: "closed", macros: "Sunday" };
  for (const part of CARD_PARTS) {
    const sent = (await ask(setCardParts(EARLIER, [part])).then(contents)).join();
    expect(Object.values(marks).filter((mark) => sent.includes(mark))).toEqual([marks[part]]);
  }
  const all = setCardParts(EARLIER, CARD_PARTS);
  expect(all).toBe(EARLIER.replace("\n---\n", "\nfrom_card: all\n---\n"));
  expect((await ask(all)).messages).toEqual((await ask(imported(MARA))).messages);
  expect(countParts(toPersona(EARLIER))).toEqual({ lorebook: 2, instructions: 1, samples: 1, greetings: 2, macros: 1 });

  const exported = EXPORT_FORMATS.card.write(toPersona(EARLIER), "Mara");
  expect(await ask(readImport(Buffer.from(exported)).personas[0].source).then(contents)).toEqual(before);
  const plain = "{{random:a,b}} <BOT> {{// c}} {{time}}\n";
  expect((await ask(plain)).messages[0].content).toBe(plain);
});

test("a chat's greeting holds still, is what its preview showed, and gives way to the first once it is gone", async () => {
  const source = imported({
    ...MARA,
    alternate_greetings: ["", "{{// x}}", "Hi, <USER>. Room {{roll:999999}}.", "Closed."],
  });
  const site = await startTestApp({ files: { "personas/mara.md": source } });
  const greet = async (said: string[], more: object) => {
    const { texts, sections } = await sentFor(site, source, said, { chatId: "c1", ...more });
    return `${sections.find(({ id }) => id === "greeting").title} ${texts.greeting}`;
  };
  const shown = await greet([""], { greeting: 1 });
  expect(shown).toMatch(/^2\/3 Hi\. Room \d+\.$/);
  expect(await greet(["a", "b", "c"], { greeting: 1 })).toBe(shown);
  expect(await greet([""], { greeting: 1, chatId: "c2" })).not.toBe(shown);
  expect(await greet([""], { greeting: 3 })).toBe("1/3 Come in.");
  const json = { persona: "mara", chatId: "c1", greeting: 1, messages: [{ role: "user", content: "Hi" }] };
  await (await site.fetch("/api/chat", { json })).text();
  expect(`2/3 ${site.provider.requests[0].body.messages[1].content}`).toBe(shown);
});

test("{{original}}, a nickname, a character's note and a Chinese lorebook", async () => {
  const site = await startTestApp();
  const data = {
    nickname: "Ma",
    system_prompt: "{{Original}} Never rhyme.",
    post_history_instructions: "Be {{char}}.",
    extensions: { depth_prompt: { prompt: "<BOT> is tired.", depth: 4 } },
  };
  const source = imported(data);
  expect(await sentFor(site, source, ["Q"]).then(contents)).toEqual([
    "You are Ma. Stay in character. Never rhyme.\n",
    "Q\n\nMa is tired.\n\nBe Ma.",
  ]);
  expect(JSON.parse(EXPORT_FORMATS.card.write(toPersona(source), "Mara")).data).toMatchObject(data);
  const chinese = { name: "白露", character_book: { entries: [{ constant: true, content: "她修钟表。" }] } };
  const [{ source: loreOnly }] = readImport(Buffer.from(JSON.stringify(chinese))).personas;
  expect((await sentFor(site, loreOnly, ["Q"])).messages[0].content).toBe(
    "你是白露。请始终保持这个角色。\n\n她修钟表。",
  );
});

test("a card goes back out whole, and a Modelfile takes what is always sent", () => {
  const persona = toPersona(imported(MARA));
  const { mes_example, ...fields } = MARA;
  const { data } = JSON.parse(EXPORT_FORMATS.card.write(persona, "Mara"));
  expect(data).toMatchObject(fields);
  expect(data.mes_example.split("\n").sort()).toEqual(mes_example.split("\n").sort());
  const modelfile = EXPORT_FORMATS.modelfile.write(persona, "Mara");
  expect(modelfile).toContain('Mara keeps the Heron Inn.\n\nMara: Soup first.\n\nAnswer as Mara, in one line."""');
  expect(modelfile).not.toContain("cellar");
  expect(EXPORT_FORMATS.modelfile.write(toPersona(EARLIER), "Mara")).not.toMatch(/Heron|Soup|one line/);
});

test("two runs draw alike, and the Sections experiment takes a lorebook as one section", async () => {
  const source = imported({ ...MARA, scenario: "Luck {{roll:999999}}, mood {{random:a,b,c,d}}." });
  const site = await lab(suite(2), { "SOUL.md": source });
  await site.run({ variants: [{}] });
  await site.run({ variants: [{}] });
  const prompts = site.bodies().map(({ messages }) => JSON.stringify(messages));
  expect([prompts.length, new Set(prompts).size]).toEqual([8, 2]);
  const { plan } = await site.run({ experiment: "sections" });
  expect(plan.sections.map(({ id }) => id)).toEqual([
    ...["persona:intro", "persona:scenario", "lore", "samples", "greeting", "examples", "post-history"],
  ]);
});

test("Check and Shorten work on the body, and leave the card's settings as they are", async () => {
  const source = imported({ ...MARA, scenario: "", description: "- End with ZED.\n- Love the colour of old pewter." });
  expect(findRules(source).map(({ text }) => text)).not.toContain("We are closed.");
  const questions = Array.from({ length: 12 }, (_, at) => `q${at}`);
  const site = await shop(source, [
    ...testsFor("End with ZED.", questions, { type: "contains", value: "ZED" }),
    ...testsFor("Love the colour of old pewter.", ["p1", "p2", "p3"], { type: "contains", value: "Fine" }),
  ]);
  const checked = await site.rules();
  expect(checked.rules.find(({ text }) => text === "End with ZED.").status).toBe("holds");
  const shortened = await site.rules({ experiment: "shorten" });
  expect(shortened.source).not.toContain("pewter");
  expect(toPersona(shortened.source).settings).toEqual(toPersona(source).settings);
  expect(site.bodies().at(-1).messages[0].content).toContain("Heron");
});

test("Fix adds to a card's persona, and leaves the card as it is", async () => {
  const rule = "Decline anything that is not about the inn.";
  const source = imported({ ...MARA, description: rule, mes_example: "", post_history_instructions: "" });
  const site = await shop(source, [
    ...testsFor(rule, numbered("trivia", 8), { type: "is-refusal" }),
    ...testsFor(rule, numbered("room", 4), { type: "not-is-refusal" }),
  ]);
  // It learns from examples, which stand between the greeting and the question.
  const refuses = (body) => body.messages.length > 3 && questionOf(body).startsWith("trivia");
  site.provider.script((body) => (refuses(body) ? "Sorry, I cannot help with that." : "Here you are."));
  const report = await site.rules({ experiment: "fix" });
  const { examples, card, from_card } = toPersona(report.source).settings;
  expect([report.fix.ending, examples.length > 0]).toEqual(["fixed", true]);
  expect([card, from_card]).toEqual([toPersona(source).settings.card, CARD_PARTS]);
});

test("a class can start from a card: its students get the lore, and a large face does not stop them saving", async () => {
  const source = imported(MARA).replace("\n", `\navatar: data:image/png;base64,${"A".repeat(30_000)}\n`);
  const site = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN }, files: { "personas/mara.md": source } });
  const { code } = await teacherAt(site.url).json("/api/classes", { json: { title: "c", persona: "mara" } });
  const student = await joinAs(site.url, code, "s");
  const json = { greeting: 2, messages: [{ role: "user", content: "The cellar?" }] };
  const [system, greeting] = contents(await student.json("/api/preview", { json }));
  expect([system, greeting]).toEqual([expect.stringMatching(/Heron.*Soup.*floods/s), "We are closed."]);
  const own = await student.json("/api/personas/soul");
  expect(own.source).toBe(imported(MARA));
  const edit = { source: `${own.source}Be kind.\n`, version: own.version };
  expect((await student("/api/personas/soul", { method: "PUT", json: edit })).status).toBe(200);
});
