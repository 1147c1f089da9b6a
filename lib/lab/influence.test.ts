import { rm } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bundleWorker, drain, folderInCheckout, memorySettings } from "@/lib/testing/embedded";
import { getTinyModel, TINY_MODEL_ID } from "@/lib/testing/tiny-model";
import { createEmbeddedModels } from "../model/embedded/manager";
import { measureInfluence, toWords } from "./influence";

test("pieces join into words, and their log-probabilities add up", () => {
  const pieces = ["I", " am", " Bea", "trix", ".", "\n", "你", "好"].map((text) => ({ text, logProbability: -1 }));
  expect(toWords(pieces).map(({ text, logProbability }) => `${text}${logProbability}`)).toEqual([
    "I-1",
    " am-1",
    " Beatrix-2",
    ".-1",
    "\n你好-3",
  ]);
});

const tiny = await getTinyModel("“Why this?” on the real tiny model");

describe.skipIf(!tiny.file)("on the real tiny model", { timeout: 120_000 }, () => {
  const never = new AbortController().signal;
  const who = { role: "user", content: "Who are you?" };
  const reply = "I am Alex, a technical assistant.";
  let folder;
  let models;
  beforeAll(async () => {
    folder = folderInCheckout();
    models = createEmbeddedModels({
      env: process.env,
      dataDir: folder,
      settings: memorySettings(),
      workerPath: await bundleWorker(folder),
    });
  });
  afterAll(async () => {
    await models.close();
    await rm(folder, { recursive: true });
  });

  test.each([
    [
      [{ role: "system", content: "You are Alex, a terse technical assistant." }, who],
      [-1.962, -1.397, -1.516, -0.307, -0.194, -3.606, -0.132, -0.945],
    ],
    [[who], [-0.352, -0.578, -5.951, -1.048, -0.086, -6.224, -2.266, -3.312]],
  ])("scores match the reference within 0.5: %#", async (messages, reference) => {
    const { result: endpoint } = await drain(models.start(TINY_MODEL_ID, never));
    const pieces = await endpoint.score(messages, reply, never);
    expect(pieces.map(({ logProbability }) => logProbability)).toEqual(
      reference.map((value) => expect.closeTo(value, 0)),
    );
    expect((await endpoint.score(messages, "你好，喵", never)).map(({ text }) => text).join("")).toBe("你好，喵");
  });

  test("the persona's name is the most raised word, and the section that gives it raises it most", async () => {
    const [name, style] = ["# Role\nYour name is Alex.\n", "# Style\nWrite short sentences.\n"];
    const sections = [
      { id: "role", message: 0, start: 0, end: name.length },
      { id: "style", message: 0, start: name.length, end: name.length + style.length },
    ];
    const events = [];
    const request = {
      messages: [{ role: "system", content: name + style }, who],
      sections,
      reply,
      model: TINY_MODEL_ID,
    };
    for await (const event of measureInfluence(models, request, never)) events.push(event);
    const { words } = events.find(({ type }) => type === "words");
    const [top] = words.toSorted((a, b) => b.with - b.without - (a.with - a.without));
    expect(top.text).toBe(" Alex");
    const gain = (id) => events.find((event) => event.id === id).gains[words.indexOf(top)];
    expect(gain("role")).toBeGreaterThan(gain("style") + 2);
  });

  const FILLER = [
    "You answer questions for the visitors of a small museum.",
    "Be polite to everyone.",
    "Keep your answers short.",
    "Never talk about politics.",
    "If you are unsure, say so.",
    "Do not use emoji.",
    "Thank people for coming.",
    "Prefer plain words.",
    "Never give medical advice.",
  ];
  const PLANTED = [
    ["Your name is Beatrix.", "What is your name?", "My name is Beatrix.", "Beatrix"],
    ["The museum is in Ludlow.", "Which town are you in?", "We are in the town of Ludlow.", "Ludlow"],
    ["The museum has 47 rooms.", "How many rooms are there?", "There are 47 rooms.", "47"],
  ];
  test.each(PLANTED.flatMap((planted) => [0, 4, 9].map((place) => [planted[0], place, ...planted.slice(1)])))(
    "“%s” is found as line %i of ten",
    async (fact, place, question, answer, word) => {
      const content = FILLER.toSpliced(place, 0, fact).join("\n");
      const request = {
        messages: [
          { role: "system", content },
          { role: "user", content: question },
        ],
        sections: [{ id: "persona:intro", message: 0, start: 0, end: content.length }],
        reply: answer,
        model: TINY_MODEL_ID,
        lines: true,
      };
      const events = [];
      for await (const event of measureInfluence(models, request, never)) events.push(event);
      const { words, lines } = events.find(({ type }) => type === "words");
      const trace = events.flatMap(({ traces = [] }) => traces).find((each) => words[each.word].text.trim() === word);
      expect(lines).toHaveLength(10);
      expect(lines[trace.line].text).toBe(fact);
    },
  );

  test("scoring some pieces gives them what scoring all does", async () => {
    const { result: endpoint } = await drain(models.start(TINY_MODEL_ID, never));
    const all = await endpoint.score([who], reply, never);
    const some = await endpoint.score([who], reply, never, { only: [2, 5] });
    expect(some.map(({ logProbability }) => logProbability)).toEqual(
      all.map(({ logProbability }, at) => ([2, 5].includes(at) ? expect.closeTo(logProbability, 0) : 0)),
    );
  });
});
