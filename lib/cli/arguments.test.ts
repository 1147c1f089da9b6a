import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { resolveOptions } from "./app-options";
import { parseArguments } from "./arguments";
import { banner } from "./banner";
import { serve } from "./serve";

const parse = (line: string) => parseArguments(line.split(" "), { serve });

function folders() {
  const cwd = mkdtempSync(join(tmpdir(), "soulscope-cli-"));
  onTestFinished(() => rm(cwd, { recursive: true }));
  return { cwd, packageRoot: join(cwd, "package"), env: {} };
}

test("serve is the default command, and options take either form", () => {
  expect(parse("--port=0 --host ::1 -h")).toMatchObject({ name: "serve", flags: { port: "0", host: "::1", help: "" } });
});

test.each([
  ["sevre", 'no command "sevre"'],
  ["constructor", "no command"],
  ["--prot 1", "no option --prot"],
  ["--port", "--port needs a value"],
  ["--workspace --port 1", "--workspace needs a value"],
  ["serve extra", 'does not take "extra"'],
])("refuses %s", (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

test("the default workspace is the checkout's, and never inside an installed package", () => {
  const place = folders();
  expect(resolveOptions({}, place).workspaceDir).toBe(join(place.cwd, "templates"));
  mkdirSync(join(place.packageRoot, "lib", "cli"), { recursive: true });
  expect(resolveOptions({}, place).workspaceDir).toBe(join(place.packageRoot, "templates"));
  expect(resolveOptions({ workspace: "mine" }, place).workspaceDir).toBe(join(place.cwd, "mine"));
});

test("reads a .env saved as UTF-16, and lets the environment win", () => {
  const place = folders();
  writeFileSync(join(place.cwd, ".env"), '\uFEFF# note\r\nA="from file"\r\nB=file\r\n', "utf16le");
  expect(resolveOptions({}, { ...place, env: { B: "env" } }).env).toEqual({ A: "from file", B: "env" });
  expect(() => resolveOptions({ data: ".env" }, place)).toThrow("Give --data a folder");
});

test.each(["   ", "\t", "  # a note", "# it's a=b", "no equals sign", "EMPTY=", "EMPTY= # a note", 'OPEN="quote'])(
  "the line %j in .env does not swallow the next setting",
  (line) => {
    const place = folders();
    writeFileSync(join(place.cwd, ".env"), `A=1\n${line}\nSOULSCOPE_TOKEN=secret\n${line}\n  export B = 'x # y' # z`);
    expect(resolveOptions({}, place).env).toMatchObject({ A: "1", SOULSCOPE_TOKEN: "secret", B: "x # y" });
  },
);

test("the environment's proxy wins over the file's in either letter case", () => {
  const place = folders();
  writeFileSync(join(place.cwd, ".env"), "https_proxy=file\nno_proxy=file\n");
  const env = { HTTPS_PROXY: "env" };
  expect(resolveOptions({}, { ...place, env }).env).toEqual({ HTTPS_PROXY: "env", no_proxy: "file" });
});

test("the banner gives a link that can be opened, with the token", () => {
  const text = banner({ host: "0.0.0.0", port: 81, token: "a&b", facts: ["Model: m"] });
  expect(text).toContain("ready at http://127.0.0.1:81/?token=a%26b\n");
  expect(text).toContain("Model: m");
  expect(banner({ host: "::1", port: 81, token: null, facts: [] })).toContain("ready at http://[::1]:81\n");
});
