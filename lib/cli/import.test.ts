import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";
import { importPersonas } from "./import";

test("a bad file gives exit code 2, and the good ones still come in", async () => {
  const { app, workspace } = await startTestApp({ files: { "owl.txt": "---\nskills: all\n---\nHoot." } });
  const log = vi.spyOn(console, "log").mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  const run = (names, flags) =>
    importPersonas.run({ options: app.options, flags, operands: names.map((name) => join(workspace, name)) });

  expect(await run(["absent.md", "owl.txt"], { json: "" })).toBe(2);
  expect(JSON.parse(log.mock.lastCall[0])).toMatchObject([
    { error: { code: "file_unreadable" } },
    { personas: [{ id: "owl" }] },
  ]);
  expect(await run(["owl.txt"], {})).toBe(0);
  expect(log.mock.lastCall[0]).toMatch(/personas\/owl-2\.md\n.*Left out.*skills/);
});
