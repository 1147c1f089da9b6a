import { setTimeout as sleep } from "node:timers/promises";
import { type Collected, collect } from "@/lib/agent/collect";
import type { TurnEvent } from "@/lib/agent/events";
import type { Services, TurnInput } from "@/lib/agent/input";
import { runTurn } from "@/lib/agent/turn";
import { AppError, oneOf, toAppError } from "@/lib/errors";
import type { ModelChoice } from "@/lib/model/types";
import type { RunPlan, Variant } from "./run-types";
import { modelOf } from "./variant";

const RATE_LIMIT_PAUSES_MS = [2000, 5000, 15_000, 30_000, 60_000];

/** Faults that the next call would meet too, so that going on would only fill the run with errors. */
export const isFatal = oneOf(
  "provider_auth",
  "provider_credit",
  "provider_unreachable",
  "provider_not_api",
  "provider_not_set",
  "rate_limited",
  "model_busy",
  "model_changed",
  "model_checksum",
  "model_damaged",
  "model_file_missing",
  "model_fixed",
  "model_name",
  "model_needs_gguf",
  "model_not_found",
  "model_stopped",
  "setup_changed",
  "hub_refused",
  "hub_unreachable",
  "disk_full",
  "read_only",
);

export type Watch = (event: TurnEvent) => void;
export type Caller = (services: Services, input: TurnInput, onEvent?: Watch) => Promise<Collected>;

/** Makes the calls of one run. A 429 that outlasts the client's own retries pauses them all. */
export function createCaller(signal: AbortSignal, watch?: Watch): Caller {
  let pausedUntil = 0;
  return async (services, input, onEvent) => {
    for (let attempt = 0; ; attempt++) {
      while (Date.now() < pausedUntil) await sleep(pausedUntil - Date.now(), undefined, { signal });
      signal.throwIfAborted();
      try {
        return await collect(runTurn(services, input, signal), (event) => {
          if (event.type === "status" && event.phase === "retry")
            pausedUntil = Math.max(pausedUntil, Date.now() + event.seconds * 1000);
          watch?.(event);
          onEvent?.(event);
        });
      } catch (error) {
        const pause = RATE_LIMIT_PAUSES_MS[attempt];
        if (toAppError(error).code !== "rate_limited" || pause === undefined) throw error;
        pausedUntil = Math.max(pausedUntil, Date.now() + pause);
      }
    }
  };
}

/** The embedded model is whichever Settings names, so it can change under a run. */
export function requireSameModel({ modelName }: { modelName: string }, now: string): void {
  if (now === modelName) return;
  throw new AppError("model_changed", 409, [
    `This run began on ${modelName}, and the model is now ${now}. Choose the first again in Settings, then resume.`,
    `这次运行开始时用的是 ${modelName}，现在的模型是 ${now}。请在设置中换回去，再继续运行。`,
  ]);
}

/** The embedded model and its reply limit are known only once it runs: a refused download brings another. */
export async function withModelsReady<Plan extends RunPlan>(
  { models }: Services,
  plan: Plan,
  { begun, signal, watch }: { begun: boolean; signal: AbortSignal; watch?: Watch },
): Promise<Plan> {
  const connect = async (model: ModelChoice) => {
    const connecting = models.connect(model, signal, { patient: true });
    let step = await connecting.next();
    for (; !step.done; step = await connecting.next()) watch?.(step.value);
    return step.value;
  };
  const variants: Variant[] = [];
  for (const variant of plan.variants) {
    const planned = await connect(modelOf(variant));
    const modelName = planned.summary.model;
    if (begun) requireSameModel(variant, modelName);
    // One publisher's sampling is not meant for another's model.
    const { defaults } =
      modelName === variant.modelName ? planned : await connect({ ...variant.model, defaults: undefined });
    variants.push(begun ? variant : { ...variant, modelName, defaults });
  }
  if (!plan.judge) return { ...plan, variants };
  const modelName = (await connect(plan.judge.model)).summary.model;
  if (begun) requireSameModel(plan.judge, modelName);
  return { ...plan, variants, judge: { ...plan.judge, modelName } };
}
