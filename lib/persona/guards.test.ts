import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { setGuard } from "./edit-guards";
import { toCardV2 } from "./export/card";
import { toModelfile } from "./export/modelfile";
import { isSameButForGuards, parsePersona } from "./format";
import { findHints } from "./hints";
import { toPersona } from "./persona";

const SAMPLE = readFileSync(new URL("../testing/fixtures/v3/guarded.md", import.meta.url), "utf8");
const guardsOf = (source) => parsePersona(source).settings.guards;
const withChecks = (checks: string) => `---\nguards:\n  - rule: R\n    instead: I\n    checks: ${checks}\n---\nR`;

test("the sample opens, whatever its line ends and the case of its keys", () => {
  expect(guardsOf(SAMPLE).map(({ checks }) => checks[0].type)).toEqual(["not-ask", "word-count"]);
  const other = SAMPLE.replace(/guards:|rule:|type:|instead:|max:/g, (key) => key.toUpperCase()).replaceAll(
    "\n",
    "\r\n",
  );
  expect(guardsOf(other)).toEqual(guardsOf(SAMPLE));
});

test.each([
  [withChecks("[{type: is-json}]").replace("guards", "guard"), 2, 'write "guards"'],
  [withChecks("[{type: is-json}]").replace("    instead: I\n", ""), 3, '"instead"'],
  [withChecks("[]"), 5, "at least one"],
  [withChecks("[{type: word, value: a"), 5, "not valid YAML"],
  [withChecks("[{type: javascript, value: a}]"), 5, "choose from"],
  [withChecks("[{type: not-word, value: a, b}]"), 5, "not a setting"],
  [withChecks("[{type: not-word}]"), 5, "wrong value"],
  [withChecks("[{type: regex, value: '('}]"), 5, "not a valid regular expression"],
  [withChecks(`[{type: regex, value: ${"a".repeat(1001)}}]`), 2, "at most 1000"],
  [withChecks(`[${"{type: ask, value: q},".repeat(6)}]`), 2, "at most 5"],
  [withChecks(`[${"{type: is-json},".repeat(41)}]`), 2, "at most 40"],
])("mistake %# makes the guards unreadable", (source, line, words) => {
  expect(parsePersona(source).unreadable.guards).toMatchObject({
    line,
    text: [expect.stringContaining(words), expect.any(String)],
  });
});

test("a guard is added, changed and removed, and all else stays as it was written", () => {
  const guard = {
    rule: '不说："亲" #1',
    checks: [{ type: "not-word", value: ["亲", "007"] }],
    instead: "One\n---\n{two}",
  };
  const added = setGuard(SAMPLE, 2, guard);
  expect(guardsOf(added)).toEqual([...guardsOf(SAMPLE), guard]);
  expect(setGuard(added, 2, undefined)).toBe(SAMPLE);
  expect(guardsOf(setGuard(SAMPLE, 0, { ...guardsOf(SAMPLE)[0], instead: "No." }))[0].instead).toBe("No.");
  expect(setGuard(setGuard("Be brief.\n", 0, guard), 0, undefined)).toBe("Be brief.\n");
  expect(setGuard("---\nguards: strict\n---\nR", 0, guard)).toBeNull();
});

test("a guard whose rule has gone gets a hint", () => {
  const hints = (source) => findHints(source, parsePersona(source), { tools: [], tokens: 0, contextTokens: null });
  expect(hints(SAMPLE)).toEqual([]);
  expect(hints(SAMPLE.replace("- Be brief.", "- Be short."))).toMatchObject([{ kind: "guard", line: 3 }]);
});

test("other formats say that guards are left out, and leave them out", () => {
  for (const write of [toCardV2, toModelfile]) {
    expect(write(toPersona(SAMPLE), "Mira")).toContain("guards are left out");
    expect(write(toPersona(SAMPLE), "Mira")).not.toContain("billing");
  }
});

test.each(["the north gate", "{pii: true}", "[Tom, Ann]"])(
  "another program's guards: %s is named, and blocks nothing",
  (value) => {
    const { unreadable, problems, settings } = parsePersona(`---\nguards: ${value}\n---\nR`);
    expect([unreadable.guards, problems[0].line, settings.guards]).toEqual([undefined, 2, []]);
  },
);

test("a text is the same to a check with its guards or without", () => {
  const guarded = setGuard("Be brief.\n", 0, guardsOf(SAMPLE)[0]);
  const others = ["Be brief.\n", "Be long.\n", guarded.replace("guards:", "greeting: Hi\nguards:")];
  expect(others.map((other) => isSameButForGuards(guarded, other))).toEqual([true, false, false]);
});
