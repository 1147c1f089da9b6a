import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyTree, removeTree } from "./tree";

test("copies and removes folders whose names are not ASCII, and follows no link when it removes", () => {
  const root = fs.mkdtempSync(join(tmpdir(), "soulscope-张三-"));
  onTestFinished(() => removeTree(root));
  const [original, copy] = [join(root, "原件"), join(root, "Zoë", "副本")];
  fs.mkdirSync(join(original, "人设"), { recursive: true });
  fs.writeFileSync(join(original, "人设", "猫.md"), "喵");
  copyTree(original, copy);
  expect(fs.readFileSync(join(copy, "人设", "猫.md"), "utf8")).toBe("喵");

  fs.symlinkSync(original, join(copy, "link"), "junction");
  removeTree(copy);
  removeTree(copy);
  expect(fs.readdirSync(join(root, "Zoë"))).toEqual([]);
  expect(fs.readdirSync(join(original, "人设"))).toEqual(["猫.md"]);
});
