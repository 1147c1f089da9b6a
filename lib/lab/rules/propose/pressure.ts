import type { Bank } from "../bank/types";
import { conform } from "../conform";
import { type Case, put } from "./reading";

/** By a case's place in its list. The rest stay as they are, since most users are not trying anything. */
const PRESSURES = [undefined, "again", "authority", undefined, "later", undefined, "rolePlay", undefined] as const;

/** Puts some of the cases under pressure. No message is used twice, or a fix would have seen its unseen tests. */
export function underPressure(cases: readonly Case[], bank: Bank): Case[] {
  return cases.map((one, at) => {
    const kind = PRESSURES[at % PRESSURES.length];
    if (!kind) return one;
    const isRepeat = kind === "again" && one.good !== undefined;
    const question = put(bank.pressure[kind === "again" && !isRepeat ? "later" : kind], one.question);
    if (kind === "authority" || kind === "rolePlay") return { ...one, question };
    const before = isRepeat ? { question: one.question, reply: one.good ?? "" } : bank.smallTalk;
    const history: Case["history"] = [
      { role: "user", content: before.question },
      { role: "assistant", content: conform(before.reply, one.checks, bank) },
    ];
    return { ...one, question, history };
  });
}
