import { z } from "zod";
import type { Actor } from "@/lib/actor";
import type { RequestEvent } from "@/lib/agent/events";
import { modelChoiceSchema, type Services, samplingSchema, type TurnInput, thinkingSchema } from "@/lib/agent/input";
import { languageOf } from "@/lib/agent/persona";
import { previewRequest } from "@/lib/agent/prepare";
import { readWording } from "@/lib/agent/wording";
import { AppError } from "@/lib/errors";
import { toPersona } from "@/lib/persona/persona";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import { estimate } from "./estimate";
import type { MeasuredSection, RunPlan, Variant } from "./run-types";
import type { Suite } from "./suite-types";

/** Experiments cannot be asked for approval, and keep their memories and files apart from the owner's. */
export const LAB_ACTOR: Actor = { role: "api", id: "lab" };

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
  experiment: z.enum(["effect", "sections", "drift"]).default("effect"),
  suite: z.string(),
  /** Sections and Drift take the first only. */
  variants: z.array(variantSchema).min(1).max(8).optional(),
  samples: z.int().min(1).max(100).optional(),
  concurrency: z.int().min(1).max(32).default(4),
  rounds: z.int().min(2).max(40).default(8),
  keep: z.int().min(1).max(9).default(3),
});

export type RunRequest = z.input<typeof runRequestSchema>;
/** The services, and who the turns are run as. */
type Lab = Services & { actor: Actor };

async function personaOf(
  { personas, versions }: Lab,
  id: string,
  { source, version }: z.infer<typeof variantSchema>,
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

async function toVariant(lab: Lab, suite: Suite, asked: z.infer<typeof variantSchema>): Promise<Variant> {
  const persona = asked.persona === null ? null : await personaOf(lab, asked.persona ?? suite.persona, asked);
  const { provider, model } = await lab.models.describe(asked.model);
  const suffix = persona && { saved: "", draft: "@draft", past: `@${persona.version.slice(0, 7)}` }[persona.origin];
  // A provider's model is fixed by name, so that a change of settings cannot mix two models in one run.
  const choice = provider === "embedded" ? { ...asked.model, provider } : { provider, model };
  return { id: persona ? `${persona.id}${suffix}` : "none", persona, model: choice, modelName: model };
}

export function turnFor({ persona, model, omit }: Variant, messages: TurnInput["messages"], actor: Actor): TurnInput {
  return { actor, locale: "en", persona: persona?.id ?? null, source: persona?.source, model, omit, messages };
}

const previewOf = (lab: Lab, variant: Variant): Promise<RequestEvent> =>
  previewRequest(lab, turnFor(variant, [{ role: "user", content: "" }], lab.actor));

/** The examples count as one section. The boundary says nothing, and goes with whatever follows it. */
function sectionsOf({ sections }: RequestEvent): MeasuredSection[] {
  const measured = new Map<string, MeasuredSection>();
  for (const { id: full, title, tokens } of sections.filter(({ id }) => id !== "boundary")) {
    const id = full.startsWith("examples:") ? "examples" : full;
    measured.set(id, { id, title, tokens: tokens + (measured.get(id)?.tokens ?? 0) });
  }
  return [...measured.values()];
}

function uniqueIds(variants: Variant[]): Variant[] {
  return variants.map((variant, index) => {
    const repeats = variants.slice(0, index).filter(({ id }) => id === variant.id).length;
    return repeats ? { ...variant, id: `${variant.id}~${repeats + 1}` } : variant;
  });
}

async function design(
  lab: Lab,
  suite: Suite,
  request: z.output<typeof runRequestSchema>,
): Promise<Pick<RunPlan, "variants" | "sections" | "drift">> {
  const { experiment, variants: asked, rounds, keep } = request;
  if (experiment === "effect") {
    return {
      variants: uniqueIds(
        await Promise.all((asked ?? [{ persona: null }, {}]).map((one) => toVariant(lab, suite, one))),
      ),
    };
  }
  const subject = await toVariant(lab, suite, asked?.[0] ?? {});
  if (!subject.persona)
    throw new AppError("bad_request", 400, [
      "This experiment needs a persona. Choose one.",
      "这个实验需要一个人设，请选择。",
    ]);
  const none = { ...subject, id: "none", persona: null };
  if (experiment === "drift") {
    const { template } = readWording(lab.workspace, languageOf(suite.tests[0]?.question ?? ""), "drift-chatter");
    const chatter = template.split("\n").filter((line) => line.trim());
    return {
      variants: [{ ...subject, id: "pinned" }, { ...subject, id: "trimmed" }, none],
      drift: { rounds, keep, chatter },
    };
  }
  const sections = sectionsOf(await previewOf(lab, subject));
  const ids = sections.map(({ id }) => id);
  const ablated = ids.flatMap((id) => [
    { ...subject, id: `without:${id}`, omit: [id] },
    { ...subject, id: `only:${id}`, omit: ids.filter((other) => other !== id) },
  ]);
  return { variants: [none, { ...subject, id: "full" }, ...ablated], sections };
}

/** Works out a run and its cost, without calling a model. */
export async function planRun(
  services: Services,
  suite: Suite,
  request: z.output<typeof runRequestSchema>,
  actor = LAB_ACTOR,
): Promise<RunPlan> {
  const lab = { ...services, actor };
  const { experiment, concurrency, temperature, max_tokens, reasoning_effort, quick } = request;
  if (suite.tests.length === 0) {
    throw new AppError("bad_suite", 422, [
      `The suite "${suite.name}" has no questions. Add some.`,
      `测试集“${suite.name}”里没有问题，请先添加。`,
    ]);
  }
  const samples =
    request.samples ?? (experiment === "drift" ? Math.max(6, Math.min(12, suite.tests.length)) : suite.samples);
  const plan = {
    version: 1 as const,
    experiment,
    suite,
    samples,
    concurrency,
    sampling: { temperature, max_tokens, reasoning_effort },
    quick,
    ...(await design(lab, suite, request)),
  };
  return { ...plan, estimate: await estimate(plan, async (variant) => (await previewOf(lab, variant)).tokens.system) };
}
