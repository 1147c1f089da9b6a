import type { Judge, Verdict } from "../checks";
import { type Check, type Exchange, isAsk, type Suite } from "../suite-types";
import type { Answer } from "./answer";
import { askAbout } from "./ask";
import { examplesOf, exchangeKey } from "./examples";
import { judgeRubric } from "./rubric";
import { decide } from "./threshold";
import type { Case, Court, Remember } from "./types";

export { resolveJudge } from "./choice";
export { checkCutReply } from "./cut";
export { freezeJudgeWording } from "./wording";
export { examplesOf, type Remember };

interface JudgeOptions extends Omit<Court, "remember"> {
  suite: Suite;
  /** Wraps each call of the model. */
  remember?: Remember;
  /** In its place, for the calls about examples. */
  rememberExample?: Remember;
}

/** Those who ask for one key at the same time share one call. A failure is forgotten. */
function once(remember: Remember): Remember {
  const known = new Map<string, Promise<unknown>>();
  return <T>(key: string, make: () => Promise<T>) => {
    if (!known.has(key)) {
      const pending = remember(key, make);
      known.set(key, pending);
      pending.catch(() => known.delete(key));
    }
    return known.get(key) as Promise<T>;
  };
}

/** The judge of one run. It decides `ask` and `llm-rubric`, and throws where the model gives no verdict. */
export function createJudge({
  suite,
  remember = (_key, make) => make(),
  rememberExample = remember,
  ...rest
}: JudgeOptions): (exchange: Case) => Judge {
  const court = { ...rest, remember };
  const forExamples = { ...rest, remember: once(rememberExample) };

  async function answersOn(examples: Exchange[], ask: string): Promise<Answer[]> {
    const answers: Answer[] = [];
    // One at a time, so that a run keeps to its number of calls at once.
    for (const example of examples) answers.push(await askAbout(forExamples, ask, example));
    return answers;
  }

  async function judgeAsk(check: Check, exchange: Case): Promise<Verdict> {
    const { pass, fail } = examplesOf(suite, check);
    const [yes, no] = check.type === "ask" ? [pass, fail] : [fail, pass];
    const key = exchangeKey(exchange);
    const isAmong = (examples: Exchange[]): boolean => examples.some((example) => exchangeKey(example) === key);
    if (isAmong(yes) !== isAmong(no)) return { pass: isAmong(yes), byAuthor: true };
    const ask = String(check.value);
    const examples = { yes: await answersOn(yes, ask), no: await answersOn(no, ask) };
    return decide(await askAbout(court, ask, exchange), examples);
  }

  return (exchange) => (check) =>
    isAsk(check) ? judgeAsk(check, exchange) : judgeRubric(court, String(check.value), exchange);
}
