import type { Adjustment } from "./adjustments";
import { type Field, LOGPROBS } from "./request-fields";
import type { Correction } from "./types";

/** Corrections that are not of one field go by these names. */
export const TO_RESPONSES = "/responses";
export const EARLIER_REASONING = "reasoning_content";
export const STRICT_TOOLS = "strict";
export const EARLIER_PICTURES = "/pictures";

/** A forced tool or a schema is refused for its type, whichever one it is. */
export function valueKey({ setting, value }: Field): string {
  const isTyped = setting !== "reasoning_effort" && typeof value === "object" && value !== null && "type" in value;
  return JSON.stringify(isTyped ? value.type : value);
}

export function applyCorrections(
  chosen: readonly Field[],
  corrections: readonly Correction[],
  level = "",
): { fields: { chosen: Field; sent: Field }[]; adjustments: Adjustment[] } {
  const adjustments: Adjustment[] = [];
  const fields = chosen.flatMap((field) => {
    const correction = corrections.findLast(
      (one) =>
        one.name === (field.setting === LOGPROBS ? LOGPROBS : field.name) &&
        (one.level ?? level) === level &&
        (one.value === undefined || one.value === valueKey(field)),
    );
    // A server can come to want the first name again.
    if (!correction || correction.as === field.name) return { chosen: field, sent: field };
    const { as, said } = correction;
    const setting = field.setting;
    if (!adjustments.some((other) => other.setting === setting))
      adjustments.push(as ? { kind: "renamed", setting, to: as, said } : { kind: "refused", setting, said });
    return as ? { chosen: field, sent: { ...field, name: as } } : [];
  });
  return { fields, adjustments };
}

const MAX_MODELS = 200;
const MAX_PER_MODEL = 40;

/** Kept until the process ends, so that a server that has learnt to take a field is asked again some day. */
export class CorrectionMemory {
  private readonly known = new Map<string, Correction[]>();

  of(origin: string): readonly Correction[] {
    return this.known.get(origin) ?? [];
  }

  add(origin: string, corrections: readonly Correction[]): void {
    const keyOf = ({ name, value, level }: Correction) => JSON.stringify([name, value, level]);
    const replaced = new Set(corrections.map(keyOf));
    const kept = this.of(origin).filter((one) => !replaced.has(keyOf(one)));
    this.known.delete(origin);
    this.known.set(origin, [...kept, ...corrections].slice(-MAX_PER_MODEL));
    for (const oldest of this.known.keys()) if (this.known.size > MAX_MODELS) this.known.delete(oldest);
  }
}
