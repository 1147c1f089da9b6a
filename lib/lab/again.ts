import type { Services } from "@/lib/agent/input";
import { AppError, toAppError } from "@/lib/errors";
import { isShelf } from "@/lib/persona/shelves";
import { experimentOf } from "./experiments";
import { Lineage, ownIdOf } from "./lineage";
import { measuredIn } from "./measured";
import { planRun, type RunRequest, runRequestSchema } from "./plan";
import { askedAgain } from "./published";
import type { FixedPlan, RunPlan, Variant } from "./run-types";
import type { Suite } from "./suite-types";
import { loadSuite } from "./suites/library";

type FixedRun = { plan: FixedPlan; createdAt: number };
type Asked = NonNullable<RunRequest["variants"]>[number];

export const deletedPersona = (name: string): AppError =>
  new AppError("persona_missing", 404, [
    `${name} has been deleted. If that was on this site, it is in the trash under Personas.`,
    `${name} 已被删除。如果是在本站删除的，可在“人设”的回收站里找回。`,
  ]);

/** The setups of a run, on their personas as they are now. `draft` is the measured persona's unsaved text. */
function variantsAgain({ plan, createdAt }: FixedRun, lineage: Lineage, draft?: string): Asked[] {
  const measured = plan.variants[measuredIn(plan)];
  const before = experimentOf(plan).takesVariants || !measured ? plan.variants : [measured];
  const again = (variant: Variant): Asked => {
    const { persona, model } = variant;
    if (!persona) return { persona: null, model };
    const { id, name, origin, version, source } = persona;
    const key = lineage.keyOf(ownIdOf(persona), createdAt);
    const asked = askedAgain(plan, variant, key);
    if (!lineage.exists(key)) {
      // A lesson's text never had a file.
      if (origin === "draft" && !isShelf(key)) return { ...asked, source };
      throw deletedPersona(name);
    }
    const texts = before.filter(
      (other) => other.persona && ownIdOf(other.persona) === id && other.persona.version !== version,
    );
    // An earlier version that stood against another text is the yardstick, and stays.
    if (origin === "past" && texts.length > 0) return { ...asked, version };
    if (origin !== "draft") return asked;
    const isOnlyDraft = id === measured?.persona?.id && !texts.some((other) => other.persona?.origin === "draft");
    return { ...asked, source: isOnlyDraft ? draft : source };
  };
  const asked = before.map(again);
  const keys = asked.map((one) => JSON.stringify(one));
  // A draft that has been saved since is the saved file, which need not be asked twice.
  const isSpent = (at: number): boolean =>
    before[at]?.persona?.origin === "draft" &&
    keys.some((key, other) => key === keys[at] && before[other]?.persona?.origin === "saved");
  return asked.filter((_, at) => !isSpent(at));
}

/** A judge that the request chose. One that the test set named is the test set's to name again. */
export function judgeAgain({ judge, suite }: RunPlan): string | undefined {
  const name = judge && [judge.model.provider, judge.model.model].filter(Boolean).join(":");
  return name?.toLowerCase() === suite.judge?.toLowerCase() ? undefined : name;
}

async function currentSuite({ workspace }: Services, name: string): Promise<Suite | undefined> {
  try {
    return await loadSuite(workspace, name);
  } catch (error) {
    if (toAppError(error).code === "suite_missing") return undefined;
    throw error;
  }
}

/** The same request on today's persona and test set. Where that test set is gone, the run's own copy stands in. */
export async function planAgain(
  services: Services,
  run: FixedRun,
  draft?: string,
): Promise<{ plan: RunPlan; keptSuite: boolean }> {
  const { plan } = run;
  const request = runRequestSchema.parse({
    experiment: plan.experiment,
    suite: plan.suite.name,
    variants: variantsAgain(run, new Lineage(services), draft),
    judge: judgeAgain(plan),
    samples: plan.samples > 100 ? undefined : plan.samples,
    concurrency: plan.concurrency,
    quick: plan.quick,
    ...plan.sampling,
    ...(plan.experiment === "drift" && { rounds: plan.drift.rounds, keep: plan.drift.keep }),
  });
  const suite = await currentSuite(services, plan.suite.name);
  return { plan: await planRun(services, suite ?? plan.suite, request), keptSuite: !suite };
}
