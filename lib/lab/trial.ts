import type { Collected } from "@/lib/agent/collect";
import type { Bilingual } from "@/lib/text/locale";
import type { Slot, Trial } from "./run-types";
import type { CheckResult } from "./suite-types";

export function trialKey({ variant, question, sample, round = 0, everyday }: Slot): string {
  return [variant, question, sample, round, everyday ? "c" : "r"].join(".");
}

const NO_ANSWER: Bilingual = [
  "It used tools up to model.max_iterations in config.yaml, and gave no answer.",
  "它调用工具的次数达到了 config.yaml 的 model.max_iterations，仍没有给出回答。",
];
const BLANK: Bilingual = ["The reply was blank, so the conversation could not go on.", "回复是空的，对话无法继续。"];
const FILTERED: Bilingual = ["The provider's content filter stopped the reply.", "回复被服务商的内容过滤拦下。"];

export const faultOf = ([error, errorZh]: Bilingual): Pick<Trial, "error" | "errorZh"> => ({ error, errorZh });

export function endingOf({ reason }: Collected): Partial<Trial> {
  if (reason === "length") return { ending: "limit" };
  if (reason === "content_filter") return { ending: "filter" };
  return reason === "max_iterations" ? { ending: "fault", ...faultOf(NO_ANSWER) } : {};
}

/** `results` are those that could be decided, of `checks` in all. */
export function statusOf(results: readonly CheckResult[], checks: number, ending: Trial["ending"]): Trial["status"] {
  if (results.some(({ pass }) => !pass)) return "fail";
  if (ending === "filter") return "filtered";
  if (checks === 0) return "unchecked";
  return results.length === checks ? "pass" : "cut";
}

/** An everyday turn that gave no text to go on from is an error. */
export function asEverydayTurn(trial: Trial): Trial {
  const turn: Trial = { ...trial, everyday: true, status: "error" };
  if (trial.error) return turn;
  if (trial.ending === "filter") return { ...turn, ...faultOf(FILTERED) };
  return trial.text.trim() ? { ...turn, status: "chatter" } : { ...turn, ...faultOf(BLANK) };
}

/** Version 1 hid a failed everyday turn, called a broken stream cut, and passed a reply that had no checks. */
export function upgradeTrial(trial: Trial): Trial {
  const { status, error, checks } = trial;
  if (status === "chatter") return asEverydayTurn(trial);
  if (status === "cut" && error) return { ...trial, status: "error", ending: "fault" };
  return status === "pass" && checks.length === 0 ? { ...trial, status: "unchecked" } : trial;
}
