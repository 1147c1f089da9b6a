import type { ParsedPersona } from "@/lib/persona/format";
import type { Bilingual } from "@/lib/text/locale";
import { pacer } from "../pace";
import { allChecks, type Check, type Suite, type SuiteTest } from "../suite-types";
import { MAX_TESTS } from "../suites/parse";
import { onOneLine, type Rule } from "./find";
import { proposalFor, TESTS_PER_RULE, toTests } from "./propose";

/** Each costs calls before a single reply is read. */
const MOST_WRITTEN = 12;

export interface NewTests {
  tests: SuiteTest[];
  /** Rules for which the model is to write some. */
  unwritten: number[];
  remarks: Bilingual[];
}

/** Tests from the bank for the rules at these places. */
export async function proposeFor(
  places: readonly number[],
  rules: readonly Rule[],
  persona: ParsedPersona,
  suite: Suite,
): Promise<NewTests> {
  const [tests, unwritten, names]: [SuiteTest[], number[], Set<string>] = [[], [], new Set()];
  // A check borrows the examples of another with the same question, so the file needs them once.
  const taught = new Set(allChecks(suite).flatMap(({ value, examples }) => (examples ? [value] : [])));
  const once = ({ examples, ...check }: Check): Check =>
    examples && !taught.has(check.value) && taught.add(check.value) ? { ...check, examples } : check;
  const pause = pacer();
  let waiting = 0;
  for (const place of places) {
    await pause();
    const rule = rules[place];
    const proposal = rule && !names.has(onOneLine(rule.text)) && proposalFor(rule, persona);
    if (!rule || !proposal) continue;
    names.add(onOneLine(rule.text));
    const cases = proposal.cases.slice(0, TESTS_PER_RULE);
    if (suite.tests.length + tests.length + TESTS_PER_RULE > MAX_TESTS) waiting++;
    else {
      tests.push(
        ...toTests(
          rule,
          cases.map((one) => ({ ...one, checks: one.checks.map(once) })),
        ),
      );
      if (proposal.wanted && unwritten.length < MOST_WRITTEN) unwritten.push(place);
      else if (cases.length === 0) waiting++;
    }
  }
  const remark: Bilingual = [
    `Rules still without tests: ${waiting}. The model writes for ${MOST_WRITTEN} in one check, and a test set holds ${MAX_TESTS} tests. Propose tests again for more.`,
    `还有 ${waiting} 条规则没有测试。一次检查中模型最多为 ${MOST_WRITTEN} 条规则写测试，一个测试集最多 ${MAX_TESTS} 个测试。可以再次生成测试。`,
  ];
  return { tests, unwritten, remarks: waiting > 0 ? [remark] : [] };
}
