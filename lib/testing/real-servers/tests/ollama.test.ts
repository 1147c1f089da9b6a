import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTestApp } from "../../test-app";
import { type RealOllama, startOllama } from "../ollama";
import { CONTEXT, journeys, modelFor, question, startSite } from "./journeys";
import { OLLAMA_TOOL_TEMPLATE } from "./templates";

const gguf = await modelFor("ollama");

const AWKWARD = `---
greeting: '"Hello," said the 猫.'
examples:
  - {user: 'Say "hi"', assistant: "One line.\\n# Not a comment\\nFROM nowhere"}
---
"Quoted" from the start, with a C:\\path, {{ .Braces }}, a\ttab, a\u00a0fixed space and 🙂.
中文\u3000全角空格。

# A heading
It ends in "quotes"
`;

const filled = (text: string, name: string) =>
  text
    .replaceAll("{{char}}", name)
    .replaceAll("{{user}}", "User")
    .replace(/[\u00a0\u3000]/g, " ")
    .trim();

describe.skipIf(!gguf)("Ollama", () => {
  let ollama: RealOllama;
  const native = async (path: string, body: object) =>
    (await fetch(ollama.url + path, { method: "POST", body: JSON.stringify(body) })).json();
  const sizeFor = async (model: string) => {
    const { turn } = await startSite(ollama.baseUrl, model);
    return (await turn({ messages: question("Hi"), max_tokens: 1 })).request.model.contextTokens;
  };

  beforeAll(async () => {
    ollama = await startOllama({ OLLAMA_CONTEXT_LENGTH: String(CONTEXT) });
    await ollama.create("tiny", `FROM ${gguf}`);
    await ollama.create("tools", `FROM tiny\nTEMPLATE """${OLLAMA_TOOL_TEMPLATE}"""`);
  });
  afterAll(() => ollama?.stop());

  journeys({ baseUrl: () => ollama.baseUrl, model: "tiny", toolModel: "tools" });

  test("finds the size of a model that is not loaded, and a preview does not load it", async () => {
    await ollama.create("wide", "FROM tiny\nPARAMETER num_ctx 768");
    const { app } = await startSite(ollama.baseUrl, "wide");
    expect((await app.models.describe()).contextTokens).toBeNull();
    expect(await ollama.run("ps")).not.toContain("wide");
    expect(await sizeFor("wide")).toBe(768);
  });

  test("does not take the size with which another program loaded the model", async () => {
    await native("/api/generate", { model: "tiny", options: { num_ctx: 4 * CONTEXT } });
    expect(await ollama.run("ps")).toContain(String(4 * CONTEXT));
    expect(await sizeFor("tiny")).toBe(CONTEXT);
  });

  test("finds the size of a model that runs under another's name", async () => {
    await sizeFor("tiny");
    expect(await sizeFor("tools")).toBe(CONTEXT);
  });

  test("a model that it does not have is named, with those that it has", async () => {
    const { turn } = await startSite(ollama.baseUrl, "gone");
    const { end } = await turn({ messages: question("Hi") });
    expect(end).toMatchObject({
      code: "model_not_found",
      details: { models: expect.arrayContaining(["tiny:latest"]) },
    });
  });

  test("a model without tools says so", async () => {
    const { turn } = await startSite(ollama.baseUrl, "tiny");
    expect((await turn({ persona: "clock", messages: question("What time is it?") })).end.code).toBe(
      "tools_unsupported",
    );
  });

  test("loads each exported Modelfile unchanged, and answers with it", async () => {
    const { fetch, app } = await startTestApp({ files: { "personas/awkward.md": AWKWARD } });
    const ids: string[] = (await (await fetch("/api/personas")).json()).map(({ id }: { id: string }) => id);
    expect(ids).toEqual(expect.arrayContaining(["soul", "awkward"]));
    for (const id of ids) {
      const { text } = await (await fetch(`/api/personas/${id}/export?format=modelfile`)).json();
      // The model that it names must be here, or Ollama would try to download it.
      await ollama.run("cp", "tiny", /^FROM (.+)$/m.exec(text)?.[1] ?? "");
      await ollama.create(`persona-${id}`, text);
      const { system, messages = [] } = await native("/api/show", { model: `persona-${id}` });
      const { body, settings, name } = app.personas.load(id);
      const talk = [
        settings.greeting ?? [],
        ...settings.examples.map(({ user, assistant }) => [user, assistant]),
      ].flat();
      const loaded: string[] = [system, ...messages.map(({ content }: { content: string }) => content)];
      expect
        .soft(
          loaded.map((part) => part.trim()),
          id,
        )
        .toEqual([body, ...talk].map((part) => filled(part, name)));
    }
    const ask = (model: string) =>
      native("/api/chat", { model, messages: question("Hi"), stream: false, options: { num_predict: 4 } });
    const [plain, withPersona] = [await ask("tiny"), await ask("persona-awkward")];
    expect(withPersona.message.content).not.toBe("");
    expect(withPersona.prompt_eval_count).toBeGreaterThan(plain.prompt_eval_count + 50);
  });
});
