import { parsePersona } from "@/lib/persona/format";
import type { ShortenPlan, Trial } from "../run-types";
import { askAsWritten, askWithoutEach } from "./check";
import { OutOfCalls } from "./ledger";
import { isHarmed, pairUp } from "./pairs";
import { type Cut, isAccepted } from "./plan-types";
import type { Sitting } from "./sitting";
import { standingOf, withoutId } from "./standing";
import { sourceOf, withoutRules } from "./texts";

type Objection = Pick<Cut, "neededFor" | "unproven">;

export async function playShorten(sitting: Sitting<ShortenPlan>): Promise<void> {
  const { subjects } = sitting;
  const everyTest = subjects.testsOf(...subjects.all);
  const before = await askAsWritten(sitting, everyTest);
  await askWithoutEach(sitting);
  const { plan, trials } = sitting;
  // From the end, so that of two lines that say the same the first one stays.
  const unneeded = subjects.rules
    .filter((rule) => standingOf(plan, subjects, trials, rule).status === "unneeded")
    .reverse();
  const textWithout = (rules: number[]): string =>
    withoutRules(
      sourceOf(plan),
      plan.rules.filter((_, at) => rules.includes(at)),
    );
  const variantWithout = (rules: number[]): Promise<number> =>
    rules.length > 0 ? sitting.variantFor(withoutId(...rules), textWithout(rules)) : Promise.resolve(0);

  function objectionTo(after: readonly Trial[]): Objection | undefined {
    for (const subject of subjects.all) {
      const pairs = pairUp(subjects, subject, before, after);
      const held = !before.some((trial) => subjects.grade(subject, trial) === "fail");
      if (held ? pairs.some((pair) => !pair.after) : isHarmed(subjects, subject, pairs, new Set()))
        return { neededFor: subject };
    }
    return after.some(({ error }) => error) ? { unproven: true } : undefined;
  }

  const tryOn = (variant: number, questions: number[]): Promise<Objection | undefined> =>
    sitting
      .ask(variant, questions)
      .then(objectionTo, (error: unknown) =>
        error instanceof OutOfCalls ? { unproven: true } : Promise.reject(error),
      );

  /** One line at a time, since two lines that say the same are each unneeded alone. */
  async function cutInTurn(testsFor: (rule: number) => number[]): Promise<Cut[]> {
    const [cuts, gone]: [Cut[], number[]] = [[], []];
    for (const rule of unneeded) {
      const rules = [...gone, rule];
      // A persona needs some text.
      if (!parsePersona(textWithout(rules)).body.trim()) continue;
      const [longer, shorter] = [await variantWithout(gone), await variantWithout(rules)];
      const objection = await tryOn(shorter, testsFor(rule));
      cuts.push({ rule, tokens: (await sitting.tokensOf(longer)) - (await sitting.tokensOf(shorter)), ...objection });
      if (!objection) gone.push(rule);
    }
    return cuts;
  }

  const goneIn = (cuts: Cut[]): number[] => cuts.filter(isAccepted).map(({ rule }) => rule);
  // Most cuts touch no other rule, so the others' tests are asked once at the end, and after each cut only if that fails.
  let cuts = await cutInTurn((rule) => subjects.testsOf(rule));
  if (goneIn(cuts).length > 0 && (await tryOn(await variantWithout(goneIn(cuts)), everyTest)))
    cuts = await cutInTurn(() => everyTest);
  const tokens = {
    before: await sitting.tokensOf(0),
    after: await sitting.tokensOf(await variantWithout(goneIn(cuts))),
  };
  await sitting.update({ cuts: cuts.reverse(), tokens });
}
