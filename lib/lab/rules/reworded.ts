import type { ParsedPersona } from "@/lib/persona/format";
import type { Bilingual } from "@/lib/text/locale";
import { describeCheck } from "../labels";
import { allChecks, type Check, checkKey, type Suite } from "../suite-types";
import type { Rewording } from "../suites/amend";
import { onOneLine, type Rule } from "./find";
import { isWrittenIn, type Names } from "./follow";
import { proposalFor } from "./propose";
import { forbids } from "./propose/other";
import { checksOf } from "./subjects";

// "Under 100 words" became "under 50": a check that was proposed for the old words must not vouch for the new ones.

function proposedChecks(rule: Pick<Rule, "text" | "under">, persona: ParsedPersona): Check[] {
  const { always = [], cases = [], wanted } = proposalFor(rule, persona) ?? {};
  return [...always, ...(cases[0]?.checks ?? []), ...(wanted?.checks ?? [])];
}

/** A limit or a word can change under the same messages. The bank's patterns and questions have messages of their own. */
const canFollow = ({ type, examples }: Check): boolean => !examples && !type.endsWith("regex");

const looseKey = ({ type, value }: Check): string => checkKey({ type, value: [value].flat() });

/** Whether a rule reads like this name, and yet asks for something that the tests proposed for the name cannot show. */
export function asksAnother(
  suite: Suite,
  [name, [place]]: Names[number],
  rules: readonly Rule[],
  persona: ParsedPersona,
): boolean {
  const rule = rules[place ?? -1];
  if (!rule || isWrittenIn(name, rule.text)) return false;
  if (forbids(name) === forbids(rule.text) && !proposalFor(rule, persona)?.cases.length) return false;
  const used = new Set(allChecks(suite).map(looseKey));
  const now = proposedChecks(rule, persona);
  const isKept = (old: Check): boolean =>
    now.some((one) => looseKey(one) === looseKey(old) || (one.type === old.type && canFollow(one) && canFollow(old)));
  return proposedChecks({ ...rule, text: name }, persona).some((old) => used.has(looseKey(old)) && !isKept(old));
}

/** For each name that now stands for other words. A check that the author wrote or changed stays as it is. */
export function rewordingsOf(
  suite: Suite,
  names: Names,
  rules: readonly Rule[],
  persona: ParsedPersona,
): (Rewording & { line: number })[] {
  const used = suite.tests.flatMap((_, question) => checksOf(suite, question));
  return names.flatMap(([name, places]) => {
    const rule = places.length === 1 ? rules[places[0] ?? -1] : undefined;
    if (!rule || isWrittenIn(name, rule.text)) return [];
    const old = new Set(
      proposedChecks({ ...rule, text: name }, persona)
        .filter(canFollow)
        .map(looseKey),
    );
    const now = proposedChecks(rule, persona).filter(canFollow);
    const checks = used.flatMap((from) => {
      const to =
        from.rule === name && !from.examples && old.has(looseKey(from)) && now.find(({ type }) => type === from.type);
      return to && !now.some((one) => looseKey(one) === looseKey(from))
        ? [[checkKey(from), { from, to }] as const]
        : [];
    });
    return { from: name, to: onOneLine(rule.text), line: rule.line, checks: [...new Map(checks).values()] };
  });
}

export function withChecksReworded(suite: Suite, rewordings: readonly Rewording[]): Suite {
  const follow = (testsRule?: string) => (check: Check) => {
    const changes = rewordings.find(({ from }) => from === (check.rule ?? testsRule))?.checks;
    const to = changes?.find(({ from }) => checkKey(from) === checkKey(check))?.to;
    return to ? { ...check, value: to.value } : check;
  };
  const tests = suite.tests.map((test) => ({ ...test, checks: test.checks.map(follow(test.rule)) }));
  return { ...suite, checks: suite.checks.map(follow()), tests };
}

export function describeRewording({ line, from, checks: [change] }: Rewording & { line: number }): Bilingual {
  if (!change)
    return [
      `The tests of line ${line} were written for other words: “${from}”`,
      `第 ${line} 行的测试是按原来的写法写的：“${from}”`,
    ];
  return [
    `Line ${line} was reworded, so its check is now: ${describeCheck(change.to, "en")}.`,
    `第 ${line} 行改写过，它的检查随之改为：${describeCheck(change.to, "zh")}。`,
  ];
}
