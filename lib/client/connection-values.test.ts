import { expect, test } from "vitest";
import { CUSTOM, findPreset } from "@/lib/model/presets";
import { newRow, toDraft, valuesOf, withPreset } from "./connection-values";

const preset = (id: string) => findPreset(id) ?? CUSTOM;

test("a key typed for one address does not follow the form to another service's", () => {
  const hosted = { ...valuesOf(), apiKey: "secret" };
  expect(withPreset(hosted, preset("kimi"))).toMatchObject({ baseUrl: preset("kimi").baseUrl, apiKey: "" });
  const own = { ...hosted, preset: CUSTOM, baseUrl: "https://own.example" };
  expect(withPreset(own, preset("ollama"))).toMatchObject({ baseUrl: "https://own.example", apiKey: "secret" });
  expect(withPreset(own, preset("openai"))).toMatchObject({ baseUrl: preset("openai").baseUrl, apiKey: "" });
});

test("the first row is the default model, and blank ones are left out", () => {
  const draft = toDraft({ ...valuesOf(), rows: [newRow("a", 500), newRow(" "), newRow("b")] });
  expect(draft).toMatchObject({ model: "a", contextTokens: 500, models: [{ id: "b", contextTokens: null }] });
});
