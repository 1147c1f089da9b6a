import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { listFiles, writeIfChanged } from "./files.mjs";
import { playwrightResults, summary, vitestResults } from "./results.mjs";
import { writeShipped } from "./shipped.mjs";
import { buildIfStale } from "./stamp.mjs";

function project() {
  const root = mkdtempSync(join(tmpdir(), "soulscope-build-"));
  onTestFinished(() => rm(root, { recursive: true }));
  const target = join(root, "dist", "templates");
  const git = (...args: string[]) => execFileSync("git", args, { cwd: root, stdio: "pipe" });
  return {
    root,
    write: (path: string, text: string) => writeIfChanged(join(root, path), text),
    commit(path: string) {
      git("init");
      git("add", path);
      git("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false", "commit", "-m.");
    },
    shipped() {
      writeShipped(root, target);
      return Object.fromEntries(listFiles(target).map((path) => [path, readFileSync(join(target, path), "utf8")]));
    },
  };
}

test("with git, the shipped workspace follows commits and ignores live edits", () => {
  const { write, commit, shipped } = project();
  write("templates/SOUL.md", "shipped\n");
  commit("templates");
  write("templates/SOUL.md", "edited");
  write("templates/personas/mine.md", "mine");
  expect(shipped()).toEqual({ "SOUL.md": "shipped\n" });
  write("templates/personas/猫.md", "喵\n喵");
  commit("templates/personas/猫.md");
  expect(shipped()).toEqual({ "SOUL.md": "shipped\n", "personas/猫.md": "喵\n喵" });
});

test("without git, the shipped workspace gains new files and keeps its first copies", () => {
  const { write, shipped } = project();
  write("templates/SOUL.md", "shipped");
  shipped();
  write("templates/SOUL.md", "edited");
  write("templates/new.md", "new");
  expect(shipped()).toEqual({ "SOUL.md": "shipped", "new.md": "new" });
});

test("builds again after a changed import, a lost output or a failure, and not otherwise", async () => {
  const { root, write } = project();
  const build = vi.fn(async () => write("out", "built"));
  const target = { name: "t", sources: ["entry"], outputs: ["out"], trace: async () => ["imported"], build };
  const builds = () => buildIfStale(root, target).then(() => build.mock.calls.length);
  expect(await builds()).toBe(1);
  write("unrelated", "x");
  expect(await builds()).toBe(1);
  write("imported", "x");
  expect(await builds()).toBe(2);
  await rm(join(root, "out"));
  expect(await builds()).toBe(3);
  write("entry", "broken");
  build.mockRejectedValueOnce(new Error("failed"));
  await expect(builds()).rejects.toThrow("failed");
  expect(await builds()).toBe(5);
});

test("the summary names what was skipped and ends with the counts", () => {
  const skipped = { status: "skipped", annotations: [{ type: "skip", description: "no hub" }] };
  const specs = [
    { title: "real model", tests: [skipped] },
    { title: "broken", tests: [{ status: "unexpected", annotations: [] }] },
  ];
  const text = summary([
    ...vitestResults({ testResults: [{ assertionResults: [{ fullName: "fine", status: "passed" }] }] }),
    ...playwrightResults({ suites: [{ specs }] }),
  ]);
  expect(text).toContain("- real model (no hub)");
  expect(text).toMatch(/\n1 passed, 1 failed, 1 skipped$/);
});
