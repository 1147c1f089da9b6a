import { z } from "zod";
import type { RequestEvent } from "@/lib/agent/events";
import { modelChoiceSchema, type Services, samplingSchema, thinkingSchema } from "@/lib/agent/input";
import { languageOf } from "@/lib/agent/persona";
import { readNamed, recallPinned } from "@/lib/agent/pinned";
import { previewRequest } from "@/lib/agent/prepare";
import { recallWording } from "@/lib/agent/wording";
import { AppError } from "@/lib/errors";
import { toPersona } from "@/lib/persona/persona";
import { PUBLISHED, publishedName } from "@/lib/persona/reference";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import { estimate } from "./estimate";
import { EXPERIMENT_KINDS, experimentOf } from "./experiments";
import { freezeFor, type Lab, openLab, recordAddress } from "./freeze";
import { resolveJudge } from "./judge";
import type { FixedPlan, Variant } from "./run-types";
import { allChecks, isJudged, type Suite } from "./suite-types";
import { judgeName } from "./suites/parse";
import { LAB_ACTOR, turnFor } from "./variant";

const variantSchema = z.object({
  /** Absent is the suite's persona, and null is none. */
  persona: z.string().nullish(),
  /** An unsaved draft. */
  source: z.string().max(MAX_FILE_BYTES).optional(),
  /** A past version's hash. */
  version: z.string().optional(),
  model: modelChoiceSchema.optional(),
});

export const runRequestSchema = samplingSchema.pick({ temperature: true, max_tokens: true }).extend({
  ...thinkingSchema.shape,
  experiment: z.enum(EXPERIMENT_KINDS).default("effect"),
  suite: z.string(),
  /** Chosen by the caller, it makes a repeated request start no second run. */
  id: z
    .string()
    .regex(/^[a-z\d-]{16,64}$/, "expected 16 to 64 small letters, digits or hyphens")
    .optional(),
  /** Sections and Drift take the first only. */
  variants: z.array(variantSchema).min(1).max(8).optional(),
  /** In place of the suite's. */
  judge: judgeName.optional(),
  samples: z.int().min(1).max(100).optional(),
  concurrency: z.int().min(1).max(32).default(4),
  rounds: z.int().min(2).max(40).default(8),
  keep: z.int().min(1).max(9).default(3),
});

export type RunRequest = z.input<typeof runRequestSchema>;

type Asked = z.infer<typeof variantSchema>;

async function personaOf(
  { personas, versions }: Lab,
  id: string,
  { source, version }: Asked,
): Promise<Variant["persona"]> {
  const past = version ? await versions.find(id, version) : undefined;
  if (version && !past) {
    throw new AppError("not_found", 404, [
      `"${id}" has no version ${version}. Choose one from its history.`,
      `“${id}”没有 ${version} 这个版本。请从历史记录中选择。`,
    ]);
  }
  const text = source ?? past?.source;
  const persona = text === undefined ? personas.load(id) : toPersona(text);
  const origin = past ? "past" : source === undefined ? "saved" : "draft";
  return { id, name: personas.nameOf(persona, id), version: persona.version, source: persona.source, origin };
}

/** A draft or a version that is given too counts for more than the reference. */
async function sideOf(lab: Lab, name: string, asked: Asked): Promise<Pick<Variant, "persona" | "model">> {
  const { model } = asked;
  const reference = lab.personas.referenceIn(name);
  if (!reference || asked.source !== undefined || asked.version)
    return { persona: await personaOf(lab, reference?.id ?? name, asked), model };
  const id = publishedName(reference.id);
  const release = reference.pin === PUBLISHED ? (await recallPinned(lab, id))?.release : undefined;
  if (!release) {
    const { version } = await readNamed(lab, name);
    return { persona: await personaOf(lab, reference.id, { version }), model };
  }
  const { source, version } = toPersona(release.source);
  return {
    persona: { id, name: release.name, version, source, origin: "published" },
    model: model?.provider || model?.model ? model : release.model,
  };
}

export async function toVariant(lab: Lab, suite: Suite, asked: Asked): Promise<Variant> {
  const { persona, model: wanted } =
    asked.persona === null
      ? { persona: null, model: asked.model }
      : await sideOf(lab, asked.persona ?? suite.persona, asked);
  const { summary, defaults } = await lab.models.peek(wanted);
  const { provider, model } = summary;
  const suffixes = { saved: "", published: "", draft: "@draft", past: `@${persona?.version.slice(0, 7)}` };
  // A provider's model is fixed by name, so that a change of settings cannot mix two models in one run.
  const choice = { provider, model: provider === "embedded" ? wanted?.model : model };
  const id = persona ? persona.id + suffixes[persona.origin] : "none";
  return { id, persona, model: choice, modelName: model, defaults };
}

function requirePersona(variant: Variant): Variant {
  if (variant.persona) return variant;
  throw new AppError("bad_request", 400, [
    "This experiment needs a persona. Choose one.",
    "这个实验需要一个人设，请选择。",
  ]);
}

/** Works out a run and its cost, without calling a model. What that reads of the workspace is kept in the plan. */
export async function planRun(
  services: Services,
  suite: Suite,
  request: z.output<typeof runRequestSchema>,
  actor = LAB_ACTOR,
): Promise<FixedPlan> {
  const { variants: asked, concurrency, temperature, max_tokens, reasoning_effort, quick } = request;
  if (suite.tests.length === 0) {
    throw new AppError("bad_suite", 422, [
      `The test set "${suite.name}" has no questions. Add some.`,
      `测试集“${suite.name}”里没有问题，请先添加。`,
    ]);
  }
  const lab = openLab(services, actor);
  const preview = (variant: Variant): Promise<RequestEvent> =>
    previewRequest(lab, turnFor(variant, [{ role: "user", content: "" }], actor));
  const design = await experimentOf(request).design({
    suite,
    request,
    config: lab.frozen.config,
    variants: () => Promise.all((asked ?? [{ persona: null }, {}]).map((one) => toVariant(lab, suite, one))),
    subject: async () => requirePersona(await toVariant(lab, suite, asked?.[0] ?? {})),
    preview,
    wording: (name) => recallWording(lab, languageOf(suite.tests[0]?.question ?? ""), name).template,
  });
  const frozen = await freezeFor(lab, design.variants, suite, "drift" in design ? design.drift.chatter : []);
  const judge = allChecks(suite).some(isJudged) ? await resolveJudge(lab, request.judge ?? suite.judge) : undefined;
  if (judge) await recordAddress(lab, judge.model);

  const plan: FixedPlan = {
    version: 2,
    ...design,
    suite,
    ...(judge && { judge }),
    concurrency,
    sampling: { temperature, max_tokens, reasoning_effort },
    quick,
    frozen,
    estimate: { calls: 0, promptTokens: 0, replyTokens: 0 },
  };
  return { ...plan, estimate: await estimate(plan, async (variant) => (await preview(variant)).tokens.system) };
}
