import type { TurnEvent } from "@/lib/agent/events";
import { AppError } from "@/lib/errors";
import { decideEarly, runChecks } from "@/lib/lab/checks";
import { describeCheck } from "@/lib/lab/labels";
import type { Check } from "@/lib/lab/suite-types";

const PASSED_AT_ONCE = new Set<TurnEvent["type"]>(["request", "status", "spent", "usage"]);

const noJudge = (): never => {
  throw new Error("a guard's checks are code alone");
};

/** Holds a reply on the server until it has passed every check. One that fails is never sent. */
export async function* guarded(
  turn: AsyncIterable<TurnEvent>,
  checks: readonly Check[],
): AsyncGenerator<TurnEvent, void> {
  let text = "";
  for await (const event of turn) {
    if (PASSED_AT_ONCE.has(event.type)) yield event;
    if (event.type === "text") text += event.text;
    if (event.type === "reclassify") text = "";
    if (event.type !== "done") continue;
    const failed = (await runChecks(checks, text, noJudge)).find(({ pass }) => !pass);
    if (failed) {
      throw new AppError("withheld", 200, [
        `Withheld by the server. The reply failed this check: ${describeCheck(failed, "en")}`,
        `已被服务器拦下。这条回复没有通过检查：${describeCheck(failed, "zh")}`,
      ]);
    }
    yield { type: "text", text };
    yield event;
  }
}

/** For each check, whether the reply passed it. Null is one that a reply which was cut short leaves open. */
export async function marksOf(checks: readonly Check[], text: string, isCut: boolean): Promise<(boolean | null)[]> {
  if (isCut) return checks.map((check) => decideEarly([check], text)[0]?.pass ?? null);
  return (await runChecks(checks, text, noJudge)).map(({ pass }) => pass);
}
