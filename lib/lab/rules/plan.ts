import { z } from "zod";
import { modelChoiceSchema, type Services } from "@/lib/agent/input";
import { previewRequest } from "@/lib/agent/prepare";
import { AppError } from "@/lib/errors";
import { EMBEDDED } from "@/lib/model/types";
import { toPersona } from "@/lib/persona/persona";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import { freezeFor, openLab } from "../freeze";
import { resolveJudge } from "../judge";
import { runRequestSchema, toVariant } from "../plan";
import type { CheckPlan, RulePlan } from "../run-types";
import type { SuiteTest } from "../suite-types";
import type { Rewording } from "../suites/amend";
import { turnFor } from "../variant";
import { secondsPerCall } from "./answers";
import { estimateOf } from "./cost";
import { findRules, type Rule } from "./find";
import { follow, placesNow } from "./follow";
import { proposeFor } from "./new-tests";
import type { OwnSuite } from "./own-suite";
import { RULE_KINDS } from "./plan-types";
import { asksAnother, describeRewording, rewordingsOf, withChecksReworded } from "./reworded";
import { namesIn, Subjects } from "./subjects";
import { costOf } from "./texts";

const MAX_RULES = 1000;
/** A small model can run on for minutes, and a rule is kept or broken long before. */
const EMBEDDED_REPLY_TOKENS = 256;
/** Until a model has been timed: two cores, and a hosted model four at a time. */
const GUESSED_SECONDS = { embedded: 3, provider: 1 };

export const ruleRequestSchema = runRequestSchema
  .pick({ id: true, judge: true, samples: true, max_tokens: true, concurrency: true })
  .extend({
    experiment: z.enum(RULE_KINDS).default("check"),
    /** An unsaved draft. */
    source: z.string().max(MAX_FILE_BYTES).optional(),
    model: modelChoiceSchema.optional(),
    /** For which rules without tests: those that the last check did not know, all, or none. */
    propose: z.enum(["new", "all", "none"]).default("new"),
    /** The one to fix, by its text or its line. */
    rule: z.union([z.int(), z.string().max(MAX_FILE_BYTES)]).optional(),
    /** A fix's budget. */
    calls: z.int().min(1).optional(),
  });

export type RuleRequest = z.input<typeof ruleRequestSchema>;

/** The persona's checks so far, newest first. */
export type PastChecks = { id: string; plan: CheckPlan; isDone: boolean }[];

export interface Planned {
  plan: RulePlan;
  /** What the test set's file is to get, if the run starts. */
  added: SuiteTest[];
  rewordings: Rewording[];
}

function requireRules(rules: readonly Rule[]): void {
  if (rules.length > MAX_RULES) {
    throw new AppError("too_large", 413, [
      `This persona has ${rules.length} sentences and list items, and a check takes ${MAX_RULES}. Switch some sections off.`,
      `这个人设有 ${rules.length} 个句子和列表项，而一次检查最多 ${MAX_RULES} 个。请先关闭一些章节。`,
    ]);
  }
}

function placeOf(wanted: string | number, rules: readonly Rule[], tested: readonly number[]): number {
  const places =
    typeof wanted === "string"
      ? (follow([wanted], rules)[0]?.[1] ?? [])
      : [...rules.keys()].filter((at) => rules[at]?.line === wanted);
  const place = places.find((at) => tested.includes(at));
  if (place !== undefined) return place;
  const lines = [...new Set(tested.map((at) => rules[at]?.line))].join(", ");
  throw new AppError("bad_request", 400, [
    `No rule with tests is at "${wanted}". Those with tests are on lines ${lines}.`,
    `“${wanted}”处没有带测试的规则。带测试的规则在第 ${lines} 行。`,
  ]);
}

const nothingTested = (suite: string): AppError =>
  new AppError("bad_suite", 422, [
    `No test in the test set "${suite}" names a rule of this persona. Check it first, and let tests be proposed.`,
    `测试集“${suite}”里没有任何测试对应这个人设的规则。请先检查一次，并生成测试。`,
  ]);

/** The rules that have had their turn to get tests. If one of them has none, the author deleted them. */
function placesSeen(rules: readonly Rule[], last: CheckPlan): (number | undefined)[] {
  return placesNow(last.rules, rules).filter((_, old) => !last.unwritten.includes(old) && !last.owed?.includes(old));
}

/** Works out a check, a fix or a shortening, without calling a model or writing a file. */
export async function planRules(
  services: Services,
  id: string,
  request: z.output<typeof ruleRequestSchema>,
  { own, past }: { own: OwnSuite; past: PastChecks },
): Promise<Planned> {
  const { experiment, source, model, propose, concurrency } = request;
  const lab = openLab(services);
  const subject = await toVariant(lab, own.suite, { persona: id, source, model });
  const persona = toPersona(subject.persona?.source ?? "");
  const preview = await previewRequest(lab, turnFor(subject, [{ role: "user", content: "" }], lab.actor));
  const rules = findRules(persona.source);
  requireRules(rules);

  const last = past[0]?.plan;
  const alike = follow(namesIn(own.suite), rules, last);
  const changed = alike.filter((named) => asksAnother(own.suite, named, rules, persona));
  const followed = alike.filter((named) => !changed.includes(named));
  const tested = new Subjects({ suite: own.suite, names: followed }).rules;
  const rewordings = rewordingsOf(own.suite, followed, rules, persona);
  const mayPropose = propose !== "none" && (experiment === "check" || tested.length === 0);
  const known = propose !== "all" && tested.length > 0 && last ? placesSeen(rules, last) : [];
  const isNew = (at: number): boolean => !known.includes(at) || changed.some(([, some]) => some.includes(at));
  const owed = [...rules.keys()].filter((at) => !tested.includes(at) && isNew(at));
  const places = mayPropose ? owed : [];
  const { tests: added, unwritten, remarks } = await proposeFor(places, rules, persona, own.suite);

  const isEmbedded = subject.model?.provider === EMBEDDED;
  const kept = withChecksReworded(own.suite, rewordings);
  const suite = { ...kept, samples: own.version ? kept.samples : isEmbedded ? 1 : 2, tests: [...kept.tests, ...added] };
  const names = [
    ...new Map([
      ...followed,
      ...follow(
        added.flatMap(({ rule }) => rule ?? []),
        rules,
      ),
    ]),
  ];
  const withTests = new Subjects({ suite, names }).rules;
  if (experiment !== "check" && withTests.length === 0) throw nothingTested(suite.name);

  const judge = await resolveJudge(lab, request.judge ?? suite.judge);
  const limit = isEmbedded && subject.defaults?.max_tokens === undefined ? EMBEDDED_REPLY_TOKENS : undefined;
  const isAnother = ({
    plan: {
      variants: [first],
    },
    isDone,
  }: PastChecks[number]): boolean =>
    isDone && (first?.persona?.version !== persona.version || first.modelName !== subject.modelName);
  const common = {
    version: 2 as const,
    suite,
    samples: request.samples ?? suite.samples,
    variants: [subject],
    ...(judge && { judge }),
    sampling: { max_tokens: request.max_tokens ?? limit },
    concurrency,
    frozen: await freezeFor(lab, [subject], suite),
    estimate: { calls: 0, promptTokens: 0, replyTokens: 0 },
    duration: { seconds: 0, timed: false },
    rules,
    names,
    suiteVersion: own.version,
    remarks: experiment === "check" ? [...rewordings.map(describeRewording), ...remarks] : [],
  };
  const plan: RulePlan =
    experiment === "check"
      ? { ...common, experiment, unwritten, owed: mayPropose ? [] : owed, previous: past.find(isAnother)?.id }
      : experiment === "fix"
        ? {
            ...common,
            experiment,
            attempts: [],
            rule: request.rule === undefined ? undefined : placeOf(request.rule, rules, withTests),
          }
        : { ...common, experiment };

  const estimate = estimateOf(plan, costOf(preview), experiment === "fix" ? request.calls : undefined);
  const pace = await secondsPerCall(services.db, subject.modelName);
  const seconds = Math.ceil(estimate.calls * (pace ?? GUESSED_SECONDS[isEmbedded ? "embedded" : "provider"]));
  return {
    plan: { ...plan, estimate, duration: { seconds, timed: pace !== undefined } },
    added,
    rewordings: propose === "none" ? [] : rewordings,
  };
}
