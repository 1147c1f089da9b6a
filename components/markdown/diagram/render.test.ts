import mermaid, { MermaidError } from "mermaid";
import { expect, it, vi } from "vitest";
import { DIAGRAMS } from "@/lib/testing/diagrams";
import { LIMITS } from "../limits";
import { renderDiagram } from "./render";

async function picture(source: string) {
  const drawing = await renderDiagram(source);
  return "fault" in drawing ? expect.unreachable(JSON.stringify(drawing)) : drawing;
}

it.each(Object.entries(DIAGRAMS))("draws a %s diagram in both themes", async (_kind, [label, source]) => {
  const { light, dark, labels, width, height } = await picture(source);
  expect(labels).toContain(label);
  expect(decodeURIComponent(dark)).toContain(label);
  expect(dark).not.toBe(light);
  expect(Math.min(width, height)).toBeGreaterThan(50);
});

it("keeps the page's theme whatever the diagram asks for", async () => {
  const plain = await picture("graph TD\nA-->B");
  expect(await picture("%%{init: {'theme': 'forest'}}%%\ngraph TD\nA-->B")).toEqual(plain);
  expect(await picture("---\nconfig:\n  theme: forest\n---\ngraph TD\nA-->B")).toEqual(plain);
});

it("draws labels whose brackets are not quoted, and leaves the shapes alone", async () => {
  const { labels } = await picture(
    'graph TD\nA[Cache (Redis)] -->|get(k)| B{ok (200)?} --> C[(DB)] --> D["a [b] (c)"]',
  );
  expect(labels.split(", ").sort()).toEqual(["Cache (Redis)", "DB", "a [b] (c)", "get(k)", "ok (200)?"]);
});

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

it.each([
  ["a broken line", "graph TD\nA-->B\nB-->", { fault: "syntax", line: 3, cause: expect.stringContaining("node id") }],
  ["no kind", "A-->B", { fault: "kind" }],
  ["no text", "", { fault: "kind" }],
  ["too many nodes", `graph TD\n${lines(LIMITS.diagramNodes + 1, (n) => `N${n}`)}`, { fault: "large" }],
  ["too many links", `graph TD\n${lines(LIMITS.diagramEdges + 1, () => "A-->B")}`, { fault: "large" }],
])("names the fault of %s", async (_name, source, fault) => expect(await renderDiagram(source)).toEqual(fault));

it("does not blame the diagram for a download that failed", async () => {
  const error = new MermaidError("INTERNAL", "Failed to fetch dynamically imported module: /diagrams/parts/A.js");
  vi.spyOn(mermaid, "preload").mockRejectedValueOnce(error);
  expect(await renderDiagram("graph TD\nA-->B")).toEqual({ fault: "unloaded" });
});
