import { join } from "node:path";
import { expect, test } from "vitest";
import { startTestApp } from "@/lib/testing/test-app";
import { prompt } from "./prompt";

test.each([
  ["", "cat.md is empty"],
  ["---\nskip: [Secret\n---\nHi", "cat.md, line 2"],
])("a file that cannot be sent is refused by its own name: %j", async (text, cause) => {
  const { app, workspace } = await startTestApp({ files: { "cat.md": text } });
  const operands = [join(workspace, "cat.md")];
  await expect(prompt.run({ options: app.options, flags: {}, operands })).rejects.toThrow(cause);
});
