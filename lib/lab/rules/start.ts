import type { z } from "zod";
import { OWNER } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { PUBLISHED, publishedName } from "@/lib/persona/reference";
import { isShelf } from "@/lib/persona/shelves";
import type { Locale } from "@/lib/text/locale";
import { deletedPersona, judgeAgain } from "../again";
import type { Watch } from "../caller";
import { Lineage, ownIdOf } from "../lineage";
import { askedAgain } from "../published";
import type { RulePlan, RunListing } from "../run-types";
import type { Runner } from "../runner";
import { addTests, notKept, reword } from "../suites/amend";
import { ownSuite } from "./own-suite";
import { type PastChecks, type Planned, planRules, ruleRequestSchema } from "./plan";
import { RULE_KINDS, type RuleKind } from "./plan-types";
import { sourceOf, subjectOf } from "./texts";

type Site = Services & { runner: Runner };
type Request = z.output<typeof ruleRequestSchema>;

/** How far back a check looks for one of another text. */
const PAST_CHECKS = 10;

/** Newest first. They follow a persona that is renamed. */
async function runsOf({ runner }: Site, persona: string, experiment: RuleKind, limit: number): Promise<RunListing[]> {
  return (await runner.page(OWNER.id, { experiment, persona, limit })).runs;
}

/** Where a persona's tests are, and its last run of each kind. */
export interface RulesIndex {
  suite: string;
  /** Of the test set's file, or null while there is none. */
  version: string | null;
  runs: Partial<Record<RuleKind, string>>;
  /** That check may still add to the file. */
  running: boolean;
}

/** A reference has its persona's test set. A release's runs are listed apart from the file's. */
function placesOf({ personas }: Site, name: string): { id: string; asked: string; listed: string } {
  const { id = personas.currentId(name), pin } = personas.referenceIn(name) ?? {};
  return { id, asked: pin ? `${id}@${pin}` : id, listed: pin === PUBLISHED ? publishedName(id) : id };
}

export async function indexOf(site: Site, persona: string): Promise<RulesIndex> {
  const { id, listed } = placesOf(site, persona);
  const [check, fix, shorten] = await Promise.all(
    RULE_KINDS.map(async (kind) => (await runsOf(site, listed, kind, 1))[0]),
  );
  const { suite, version } = await ownSuite(site.workspace, id);
  const runs = { check: check?.id, fix: fix?.id, shorten: shorten?.id };
  return { suite: suite.name, version, runs, running: check?.status === "running" };
}

export async function prepare(site: Site, persona: string, request: Request): Promise<Planned> {
  const { id, asked, listed } = placesOf(site, persona);
  const own = await ownSuite(site.workspace, id);
  const past: PastChecks = [];
  for (const { id: run, status } of await runsOf(site, listed, "check", PAST_CHECKS)) {
    const plan = (await site.runner.store.find(run))?.plan;
    if (plan?.experiment === "check") past.push({ id: run, plan, isDone: status === "done" });
  }
  return planRules(site, asked, request, { own, past });
}

/** A draft may yet be discarded, so only a saved text's words go into the file. */
async function withSuiteWritten({ workspace }: Site, { plan, added, rewordings }: Planned): Promise<RulePlan> {
  if (plan.experiment !== "check") return plan;
  const changes = [
    subjectOf(plan).persona.origin === "saved" &&
      rewordings.length > 0 &&
      (() => reword(workspace, plan.suite, rewordings)),
    added.length > 0 && (() => addTests(workspace, plan.suite, added)),
  ];
  let { suiteVersion } = plan;
  try {
    for (const change of changes.filter((one) => one !== false)) {
      const { from, to } = await change();
      if (from === suiteVersion) suiteVersion = to;
    }
    return { ...plan, suiteVersion };
  } catch (error) {
    return { ...plan, suiteVersion, owed: [...plan.rules.keys()], remarks: [...plan.remarks, notKept(error)] };
  }
}

const essenceOf = (plan: RulePlan): string =>
  JSON.stringify([
    sourceOf(plan),
    subjectOf(plan).modelName,
    plan.suiteVersion,
    plan.samples,
    plan.experiment === "fix" && plan.rule,
  ]);

/** Gives the run's id. One of its kind that is under way is that run if it does the same, and is stopped if not. */
export async function startRules(
  site: Site,
  planned: Planned,
  locale: Locale,
  options: { id?: string; watch?: Watch; alone?: boolean } = {},
): Promise<string> {
  const { runner } = site;
  if (options.id && (await runner.store.find(options.id))) return options.id;
  const plan = await withSuiteWritten(site, planned);
  const others = options.alone ? [] : await runsOf(site, subjectOf(plan).persona.id, plan.experiment, PAST_CHECKS);
  for (const { id } of others.filter(({ status }) => status === "running")) {
    const other = (await runner.store.find(id))?.plan;
    if (other?.experiment === plan.experiment && essenceOf(other) === essenceOf(plan)) return id;
    await runner.cancel(id);
  }
  return runner.start(plan, locale, options);
}

/** The same request, on the persona as it is now. `draft` takes the place of a draft that it ran on. */
export function prepareAgain(
  site: Site,
  { plan, createdAt }: { plan: RulePlan; createdAt: number },
  draft?: string,
): Promise<Planned> {
  const { persona } = subjectOf(plan);
  const id = new Lineage(site).keyOf(ownIdOf(persona), createdAt);
  if (isShelf(id)) throw deletedPersona(persona.name);
  const { persona: name, model } = askedAgain(plan, subjectOf(plan), id);
  const request = ruleRequestSchema.parse({
    experiment: plan.experiment,
    source: persona.origin === "draft" ? draft : undefined,
    model,
    judge: judgeAgain(plan),
    samples: plan.samples,
    concurrency: plan.concurrency,
    max_tokens: plan.sampling.max_tokens,
    rule: plan.experiment === "fix" ? plan.rules[plan.rule ?? -1]?.text : undefined,
  });
  return prepare(site, name, request);
}
