import { expect, test } from "vitest";
import { numbered, promptOf, questionOf, shop, testsFor } from "@/lib/testing/rules";

const SIGNS = { type: "contains", value: "ZED" };
const CLEAN = { type: "not-word", value: "damn" };
const shortened = (site) => site.rules({ experiment: "shorten" });

test.each([
  ["in other words", "Always put ZED last."],
  ["to the letter", "Sign with ZED."],
])("of two lines that say the same %s it keeps one, and it leaves what is not tested", async (_, twin) => {
  const source = `# Rules\n- Sign with ZED.\n- Do not swear.\n- ${twin}\n- Be warm.\n`;
  const site = await shop(source, [
    ...testsFor("Sign with ZED.", ["a"], SIGNS),
    ...testsFor(twin, ["b"], SIGNS),
    ...testsFor("Do not swear.", ["c"], CLEAN),
  ]);
  const report = await shortened(site);
  expect(report.source).toBe("# Rules\n- Sign with ZED.\n- Be warm.\n");
  expect(report.cuts.map(({ rule, neededFor }) => [rule, neededFor])).toEqual([
    [0, 0],
    [1, undefined],
    [2, undefined],
  ]);
  expect(report.tokens.before - report.tokens.after).toBe(report.cuts[1].tokens + report.cuts[2].tokens);
  expect(report.tokens.after).toBeLessThan(report.tokens.before);
  expect(site.read("personas/shop.md")).toBe(source);
});

test.each([["Sign off."], [undefined]])("a line that another test leans on stays (its rule: %s)", async (rule) => {
  const source = "Sign off. Do not swear, ZED. Do not curse.\n";
  const site = await shop(source, [
    ...testsFor(rule, numbered("sign", 2), SIGNS),
    ...testsFor("Do not swear, ZED.", ["a"], CLEAN),
    ...testsFor("Do not curse.", ["b"], CLEAN),
  ]);
  site.provider.script((body) => (/Sign off.*ZED/.test(promptOf(body)) ? "ZED" : "Fine."));
  expect((await shortened(site)).source).toBe("Sign off. Do not swear, ZED.\n");
});

test("a cut whose calls fail is not made, and neither is the last line cut", async () => {
  const site = await shop("- Do not swear.\n- Do not curse.\n", [
    ...testsFor("Do not swear.", ["a"], CLEAN),
    ...testsFor("Do not curse.", ["b"], CLEAN),
  ]);
  site.provider.script((body) =>
    questionOf(body) === "a" && !promptOf(body).includes("curse") ? { status: 400 } : "Fine.",
  );
  expect((await shortened(site)).source).toBe("- Do not curse.\n");
  site.provider.script("Fine.");
  expect((await shortened(site)).source).toBe("- Do not swear.\n");
});

test("a twin stays where the replies without both cannot be judged", async () => {
  const site = await shop("- Sign with ZED.\n- Always put ZED last.\n- Be warm.\n", [
    ...testsFor("Sign with ZED.", ["a"], SIGNS),
    ...testsFor("Always put ZED last.", ["b"], SIGNS),
  ]);
  site.provider.script((body) => (promptOf(body).includes("ZED") ? "ZED" : { text: "And on", finish: "length" }));
  expect((await shortened(site)).source).toBe("- Sign with ZED.\n- Be warm.\n");
});
