import { expect, test } from "vitest";
import { imported, sentFor } from "@/lib/testing/cards";
import { startTestApp } from "@/lib/testing/test-app";

const book = (entries: object[], more = {}, card = {}) => imported({ ...card, character_book: { ...more, entries } });
const filler = (count: number): string[] => Array.from({ length: count }, () => "…");

test("keys match as words, in Chinese too, and by the entry's own rules", async () => {
  const site = await startTestApp();
  const selective = { keys: ["inn"], selective: true, secondary_keys: ["soup", "bread"] };
  const cases: [entry: object, matching: string[], others: string[]][] = [
    [{ keys: ["cat"] }, ["The CAT.", "two cats", "a cat's", "那只cat呢", "ＣＡＴ"], ["category", "bobcat"]],
    [{ keys: ["hi"] }, ["Hi!"], ["his"]],
    [{ keys: ["cat"], extensions: { match_whole_words: false } }, ["bobcat"], ["dog"]],
    [{ keys: ["地窖"] }, ["你家地窖里有什么"], ["地上的窖"]],
    [{ keys: "old mill，磨坊" }, ["the Old\nMill", "去磨坊吧"], ["old miller"]],
    [{ keys: ["Rose"], case_sensitive: true }, ["Rose"], ["rose"]],
    [{ keys: ["{{char}}"] }, ["mara?"], ["char"]],
    [{ keys: ["inn"], enabled: false, constant: true }, [], ["inn"]],
    [{ keys: ["", " "] }, [], ["anything at all"]],
    [selective, ["soup at the inn"], ["inn", "soup"]],
    [{ ...selective, selective: false }, ["inn"], ["soup"]],
    [{ ...selective, secondary_keys: [] }, ["inn"], []],
    [{ ...selective, extensions: { selectiveLogic: 1 } }, ["inn soup"], ["inn soup bread"]],
    [{ ...selective, extensions: { selectiveLogic: 2 } }, ["inn"], ["inn soup"]],
    [{ ...selective, extensions: { selectiveLogic: 3 } }, ["inn soup bread"], ["inn soup"]],
    [{ keys: ["/dra(gon|ke)/i"] }, ["DRAKE"], ["drab"]],
    [{ keys: ["gr[ae]y", "C++"], use_regex: true }, ["Grey", "I like C++"], ["groy", "C"]],
    [{ keys: ["gr[ae]y"] }, ["gr[ae]y"], ["grey"]],
    [{ keys: ["x"], use_regex: true, constant: true }, ["anything"], []],
    [{ keys: ["inn"], extensions: { probability: 0 } }, [], ["inn"]],
    [{ keys: ["inn"], content: "@@exclude_keys fire,flood\nLore" }, ["inn"], ["inn flood"]],
    [{ keys: ["inn"], content: "@@additional_keys fire\nLore" }, ["inn fire"], ["inn"]],
    [{ keys: ["inn"], content: "@@dont_activate\nLore" }, [], ["inn"]],
    [{ keys: ["inn"], content: "@@other_app 4\n@@@activate\n\nLore" }, ["anything"], []],
    [{ keys: ["inn"], content: "@@scan_depth 1\n@@@activate\nLore" }, ["inn"], ["anything"]],
  ];
  for (const [entry, matching, others] of cases) {
    for (const question of [...matching, ...others]) {
      const { lore, problems } = await sentFor(site, book([{ content: "Lore", ...entry }]), [question]);
      const wanted = matching.includes(question) ? ["Lore"] : [];
      expect([lore, problems], `${JSON.stringify(entry)} on ${question}`).toEqual([wanted, []]);
    }
  }
});

test("only the newest messages are scanned, the greeting among them, and tool calls do not move them", async () => {
  const site = await startTestApp();
  const loreOf = async (source, said, more?) => (await sentFor(site, source, said, more)).lore.join();
  const entry = { keys: ["inn"], content: "Lore" };
  const shallow = book([entry], { scan_depth: 2 }, { first_mes: "This is the inn." });
  expect(await loreOf(shallow, ["…"])).toBe("Lore");
  expect(await loreOf(shallow, filler(3))).toBe("");
  expect(await loreOf(shallow, ["…", "inn", "…"])).toBe("Lore");
  expect(await loreOf(shallow, ["inn", "…", "…"])).toBe("");
  expect(await loreOf(book([entry]), ["inn", ...filler(2)])).toBe("Lore");
  expect(await loreOf(book([entry]), ["inn", ...filler(4)])).toBe("");
  const working = ["user", "assistant", "tool", "assistant", "tool"].map((role, at) => ({
    role,
    content: at ? "…" : "inn",
  }));
  expect(await loreOf(book([entry], { scan_depth: 1 }), [], { messages: working })).toBe("Lore");

  const decorated = (line: string, more = {}) => book([{ ...entry, ...more, content: `${line}\nLore` }]);
  expect(await loreOf(decorated("@@keep_activate_after_match"), ["inn", ...filler(8)])).toBe("Lore");
  expect(await loreOf(decorated("@@dont_activate_after_match"), ["…", "…", "inn"])).toBe("Lore");
  expect(await loreOf(decorated("@@dont_activate_after_match"), ["inn", "…", "inn"])).toBe("");
  const late = decorated("@@activate_only_after 2", { constant: true });
  expect([await loreOf(late, filler(3)), await loreOf(late, filler(3), { earlierRounds: 1 })]).toEqual(["", "Lore"]);
  const even = decorated("@@activate_only_every 2", { constant: true });
  expect([await loreOf(even, filler(3)), await loreOf(even, filler(5))]).toEqual(["", "Lore"]);
  const second = book([{ constant: true, content: "@@is_greeting 2\nLore" }], {}, { alternate_greetings: ["A", "B"] });
  expect([await loreOf(second, ["…"]), await loreOf(second, ["…"], { greeting: 1 })]).toEqual(["", "Lore"]);
});

test("entries find one another only in a recursive book, and a circle ends", async () => {
  const site = await startTestApp();
  const entries = [
    { keys: ["inn"], content: "It has a cellar.{{hidden_key:rats}}" },
    { keys: ["cellar"], content: "It lies under the inn." },
    { keys: ["rats"], content: "They bite." },
    { keys: ["cellar"], content: "Shy.", extensions: { exclude_recursion: true } },
  ];
  expect((await sentFor(site, book(entries), ["inn"])).lore).toEqual(["It has a cellar."]);
  expect((await sentFor(site, book(entries, { recursive_scanning: true }), ["inn"])).lore).toEqual([
    "It has a cellar.",
    "It lies under the inn.",
    "They bite.",
  ]);
});

test("steady entries stand around the body, and a keyword changes nothing before its own entry", async () => {
  const site = await startTestApp();
  const source = book([
    { keys: ["inn"], content: "Keyed late", insertion_order: 1 },
    { keys: ["inn"], content: "Keyed early", insertion_order: 2, position: "before_char" },
    { constant: true, content: "Second", insertion_order: 9 },
    { constant: true, content: "First", insertion_order: 3, position: "after_char" },
    { constant: true, content: "World", position: "before_char" },
    { constant: true, content: "@@depth 0\nNear" },
    { constant: true, content: "At {{time}}", insertion_order: 5 },
  ]).replace("macros: true", "macros: true\nsections: [channel]");
  const request = await sentFor(site, source, ["inn"]);
  expect(request.sections.map(({ id, stability }) => `${id} ${stability}`)).toEqual([
    ...["lore:5", "persona:intro", "lore:4", "lore:3", "boundary"].map((id) => `${id} stable`),
    ...["channel", "lore:2", "lore:1", "lore:7"].map((id) => `${id} changing`),
    "lore:6 turn",
  ]);
  const quiet = await sentFor(site, source, ["…"]);
  expect(quiet.messages[0].content.split("At 23:30")[0]).toBe(request.messages[0].content.split("Keyed early")[0]);
  expect((await sentFor(site, source, ["inn"], { omit: ["lore"] })).lore).toEqual([]);
});

test("the budget keeps constant entries, then the highest priority, and names what it left out", async () => {
  const site = await startTestApp();
  const entry = (name: string, more: object) => ({ name, keys: ["inn"], content: `${name} `.repeat(10), ...more });
  const entries = [
    entry("low", { priority: 1, insertion_order: 9 }),
    entry("high", { priority: 5 }),
    entry("tied", { priority: 1, insertion_order: 2 }),
    entry("always", { constant: true }),
  ];
  const request = await sentFor(site, book(entries, { token_budget: 35 }), ["inn"]);
  expect(request.sections.flatMap(({ title }) => title || [])).toEqual(["always", "high", "low"]);
  expect(request.problems).toEqual([expect.stringMatching(/budget of 35 tokens: tied\. Raise token_budget/)]);
  const huge = book([entry("huge", { content: "word ".repeat(5000) })]);
  expect((await sentFor(site, huge, ["inn"], { locale: "zh" })).problems).toEqual([expect.stringContaining("4096")]);
});

test("a small context lowers the budget, so that the chat still goes", async () => {
  const site = await startTestApp();
  const { peek } = site.app.models;
  site.app.models.peek = async (choice) => {
    const model = await peek.call(site.app.models, choice);
    return { ...model, summary: { ...model.summary, contextTokens: 600 } };
  };
  const entries = [150, 900].map((words) => ({ name: `n${words}`, constant: true, content: "word ".repeat(words) }));
  const { lore, problems } = await sentFor(site, book(entries), ["…"]);
  expect([lore.length, problems]).toEqual([1, [expect.stringMatching(/200 tokens: n900\. That is a third/)]]);
});

test("a pattern that would never end, or is not valid, is named and costs only its own entry", async () => {
  const site = await startTestApp();
  const source = book([
    { keys: ["/(a+)+$/"], content: "Slow" },
    { keys: ["/(/"], content: "Broken" },
    { keys: ["/inn/"], content: "Fine" },
  ]);
  const { lore, problems } = await sentFor(site, source, [`inn ${"a".repeat(60)}!`]);
  expect(lore).toEqual(["Fine"]);
  expect(problems).toEqual([expect.stringMatching(/not valid.*\/\(\//), expect.stringMatching(/time.*\(a\+\)\+/)]);
});

test("a book of the wrong shape is read as far as it can be", async () => {
  const site = await startTestApp();
  const entries = [null, 7, { keys: {}, content: [] }, { keys: [7, null], content: "A\r\nB", insertion_order: "x" }];
  expect((await sentFor(site, book(entries, { token_budget: 0, scan_depth: "?" }), ["7"])).lore).toEqual(["A\nB"]);
  const keyed = imported({ character_book: { entries: { 4: { key: ["inn"], content: "Lore" } } } });
  expect((await sentFor(site, keyed, ["inn"])).lore).toEqual(["Lore"]);
  expect((await sentFor(site, imported({ character_book: "none" }), ["inn"])).problems).toEqual([]);
});
