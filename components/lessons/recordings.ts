import { type Slim, type SlimRequest, slim, slimReply } from "@/lib/chat/packing";
import { whole, wholeReply } from "@/lib/chat/unpacking";
import type { Experiment } from "@/lib/classroom/lesson-format";
import { api } from "@/lib/client/api";
import { getQueryClient } from "@/lib/client/queries/client";
import type { RunDetail, Trial } from "@/lib/lab/run-types";
import type { Cell, Findings } from "./experiments";

type RecordedCell = Slim<Omit<Cell, "earlier">> & { earlier?: SlimRequest };

/** A real run, kept in this browser. */
export interface Recording {
  version: 1;
  model: string;
  recordedAt: number;
  experiment: Experiment;
  cells?: RecordedCell[];
  run?: RunDetail;
  trials?: Trial[];
}

export async function record({ startedAt, experiment, cells }: Findings, run?: RunDetail): Promise<Recording> {
  const models = run?.plan.variants.map(({ modelName }) => modelName) ?? cells?.map(({ sent }) => sent?.model);
  const trials = run && (await api<Trial[]>(`/api/runs/${run.id}/replies`));
  const model = [...new Set(models)].join(", ");
  const kept = cells?.map(({ earlier, ...cell }) => ({ ...slimReply(cell), earlier: earlier && slim(earlier) }));
  return { version: 1, model, recordedAt: startedAt, experiment, cells: kept, run, trials };
}

export function recordedCells({ cells }: Recording): Cell[] | undefined {
  return cells?.map(({ earlier, ...cell }) => ({ ...wholeReply<Cell>(cell), earlier: earlier && whole(earlier) }));
}

/** Lets a recorded Lab run's figures open the replies behind them without the server. */
export function offerReplies({ run, trials = [] }: Recording): void {
  const client = getQueryClient();
  for (const variant of run?.plan.variants.keys() ?? []) {
    const key = ["runs", run?.id, "replies", variant];
    client.setQueryDefaults(key, { gcTime: Number.POSITIVE_INFINITY });
    client.setQueryData(
      key,
      trials.filter((trial) => trial.variant === variant),
    );
  }
}
