import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OWNER } from "@/lib/actor";
import { readEvents } from "@/lib/testing/events";
import { startTestApp } from "@/lib/testing/test-app";
import { previewRequest } from "../prepare";
import { listSkills } from "./catalogue";
import { parseSkill } from "./format";

const skill = (header, body) => `---\ndescription: ${header}\n---\n${body}`;
const FILES = {
  "SOUL.md": "---\nskills: [poem, house, secret]\n---\nPERSONA",
  "skills/poem/skill.MD": skill("Use when: verse is wanted", "RHYME on $ARGUMENTS."),
  "skills/poem/notes/small.txt": "SMALL",
  "skills/poem/big.txt": "BIG ".repeat(2000),
  "skills/house/SKILL.md": skill('Style\nmetadata: {"vendor": {"always": true}}', "HOUSE"),
  "skills/secret/SKILL.md": skill("Hidden\ndisable-model-invocation: true", "SECRET"),
  "skills/broken/SKILL.md": "No front matter",
  "skills/README.md": "Not a skill",
};
const user = (content) => ({ role: "user", content });
const preview = (site, input = {}) =>
  previewRequest(site.app, { messages: [user("q")], actor: OWNER, locale: "en", ...input });

test("the prompt lists a skill, holds an always-on one, hides a manual one, and names a broken one", async () => {
  const site = await startTestApp({ files: FILES });
  const sent = JSON.stringify((await preview(site)).body);
  expect(sent).toMatch(/- poem: Use when: verse is wanted.*HOUSE/);
  expect(sent).not.toMatch(/RHYME|secret/i);
  const { problems } = await preview(site, { source: "---\nskills: [all, absent]\n---\nP" });
  expect(problems).toEqual([expect.stringContaining("absent"), expect.stringContaining("skills/broken/SKILL.md")]);
  const forStudent = await preview(site, { actor: { role: "student", id: "s" }, messages: [user("/poem x")] });
  expect(JSON.stringify(forStudent.body)).not.toMatch(/HOUSE|RHYME|load_skill/);
});

test("load_skill gives the body and the files, and nothing outside the folder", async () => {
  const site = await startTestApp({ files: FILES });
  symlinkSync(join(site.workspace, "personas"), join(site.workspace, "skills/poem/out"), "junction");
  const files = [undefined, "./BIG.txt", "../../SOUL.md", "out/pirate.md"];
  const calls = [...files.map((file) => ({ name: "poem", file })), { name: "secret" }];
  site.provider.script({ toolCalls: calls.map((args) => ({ name: "load_skill", arguments: args })) }, "Done");
  await readEvents(site.fetch("/api/chat", { json: { messages: [user("q")] } }));
  const [whole, big, up, linked, manual] = site.provider.requests[1].body.messages.slice(-5).map((m) => m.content);
  expect(whole).toContain(join(site.workspace, "skills", "poem"));
  expect(whole).toMatch(/RHYME.*big.txt" omitted.*SMALL/s);
  expect(big).toContain("BIG BIG");
  for (const refused of [up, linked]) expect(refused).toContain("has no file");
  expect(manual).not.toContain("SECRET");
});

test("/NAME expands in every user message, but not in exact lists, for members, or when off", async () => {
  const site = await startTestApp({ files: FILES });
  const messages = [user("／Poem $& rain"), { role: "assistant", content: "/poem" }, user("/secret go")];
  const texts = async (input) =>
    (await preview(site, { messages, source: "PLAIN", ...input })).body.messages.slice(-3).map((m) => m.content);
  expect(await texts({})).toEqual([
    expect.stringContaining("RHYME on $& rain."),
    "/poem",
    expect.stringMatching(/SECRET.*go$/s),
  ]);
  const typed = messages.map(({ content }) => content);
  for (const input of [{ exact: true }, { workingFor: {} }]) expect(await texts(input)).toEqual(typed);
  await site.fetch("/api/abilities/skills/POEM", { method: "PUT", json: { on: false } });
  expect((await texts({}))[0]).toBe(typed[0]);
  await expect(preview(site, { messages: [user("/broken")] })).rejects.toThrow("skills/broken/SKILL.md");
});

test("a skill is parsed again only when its text changes, in any encoding", async () => {
  const site = await startTestApp({ files: FILES });
  const house = () => listSkills(site.app).find(({ name }) => name === "house");
  expect(house()).toBe(house());
  const text = "\uFEFF---\r\nDescription: 风格\r\n---\r\n正文";
  writeFileSync(join(site.workspace, "skills/house/SKILL.md"), text, "utf16le");
  expect(house()).toMatchObject({ skill: { description: "风格", body: "正文", mode: "on-demand" } });
  expect(parseSkill(skill(`x\nmetadata: '{"v": {"always": true}}'`, ""), "f").mode).toBe("always");
});

test("the shipped script counts across a leap day, and refuses a date that does not exist", () => {
  const script = "templates/skills/date-math/scripts/dates.mjs";
  const run = (...args) => execFileSync(process.execPath, [script, ...args], { encoding: "utf8", stdio: "pipe" });
  expect(run("2028-02-25", "2028-03-06")).toContain("Days: 10\nWorking days: 6");
  expect(run("2028-02-25", "+10wd")).toContain("To: 2028-03-10 (Friday)");
  expect(() => run("2027-02-29", "+1")).toThrow("is not a date");
});
