import type { Collected } from "@/lib/agent/collect";
import type { Services, TurnInput } from "@/lib/agent/input";
import { AppError } from "@/lib/errors";
import type { ModelChoice } from "@/lib/model/types";
import type { Exchange, PastMessage } from "../suite-types";

/** Gives what `make` gave before for this key, or calls it. The key holds the model and a whole prompt, and the result is JSON. */
export type Remember = <T>(key: string, make: () => Promise<T>) => Promise<T>;

/** The model that judges, and the way to it. */
export interface Court {
  services: Services;
  model: ModelChoice | undefined;
  call(input: TurnInput): Promise<Collected>;
  remember: Remember;
}

export interface Case extends Exchange {
  history?: PastMessage[];
}

export const noVerdict = (): AppError =>
  new AppError("no_verdict", 502, [
    "The judging model gave no verdict that can be read. Use a stronger model, or a check in code.",
    "评判模型没有给出可读的结论。请换用更强的模型，或改用代码检查。",
  ]);
