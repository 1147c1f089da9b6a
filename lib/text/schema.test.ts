import { expect, test } from "vitest";
import { parseTeam } from "@/lib/agent/teams/catalogue";
import { headerSchema } from "@/lib/classroom/lesson-format";
import { parseSuite } from "@/lib/lab/suites/parse";
import { parsePersona } from "@/lib/persona/format";
import { parseConfig } from "@/lib/workspace/config";

function refuseAny(problems: unknown[]): void {
  if (problems.length > 0) throw new Error(JSON.stringify(problems));
}

test.each<[string, (version: string) => unknown]>([
  ["config.yaml", (version) => refuseAny(parseConfig(`version: ${version}`).problems)],
  ["a persona", (version) => refuseAny(parsePersona(`---\nformat: ${version}\n---\nHi`).problems)],
  ["a team", (version) => parseTeam(`version: ${version}\nmode: council\nmembers: [{id: a, role: b}]`, "t", [])],
  ["a suite", (version) => parseSuite(`version: ${version}\ntests: [Hi]`, "s", "s")],
  ["a lesson", (version) => headerSchema.parse({ version: JSON.parse(version), title: "L" })],
])("%s takes its version with or without quotes, and refuses a later one", (_name, read) => {
  expect(() => [read("1"), read('"1"')]).not.toThrow();
  expect(() => read('"2"')).toThrow(/version/);
});
