import { z } from "zod";
import type { Collected } from "@/lib/agent/collect";
import { recall } from "@/lib/agent/frozen";
import type { Services, TurnInput } from "@/lib/agent/input";
import { languageOf } from "@/lib/agent/persona";
import { readWording } from "@/lib/agent/wording";
import { AppError } from "@/lib/errors";
import type { ModelChoice } from "@/lib/model/types";
import type { SectionSource } from "@/lib/prompt/pipeline";
import { fill } from "@/lib/prompt/template";
import type { Locale } from "@/lib/text/locale";
import { askForJson } from "./structured";

const verdictSchema = z.object({ reason: z.string().max(400), pass: z.boolean() });

interface Case {
  rubric: string;
  question: string;
  reply: string;
  model: ModelChoice | undefined;
}

export function judgeWording({ frozen, workspace }: Services, language: Locale): Promise<SectionSource> {
  return recall(frozen, `prompt/${language}/judge`, () => readWording(workspace, language, "judge"));
}

/** Has a model decide whether a reply meets a rubric. No verdict is an error, and never a failure. */
export async function judge(
  services: Services,
  { model, ...values }: Case,
  ask: (input: TurnInput) => Promise<Collected>,
): Promise<z.infer<typeof verdictSchema>> {
  const prompt = fill((await judgeWording(services, languageOf(values.rubric))).template, values);
  const answer = await askForJson(services, { prompt, model, schema: verdictSchema, temperature: 0 }, ask);
  const verdict = verdictSchema.extend({ reason: z.string() }).safeParse(answer).data;
  if (verdict) return verdict;
  throw new AppError("no_verdict", 502, [
    "The judging model gave no verdict that can be read. Use a stronger model, or a check in code.",
    "评判模型没有给出可读的结论。请换用更强的模型，或改用代码检查。",
  ]);
}
