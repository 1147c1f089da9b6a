import { z } from "zod";
import { fill } from "@/lib/prompt/template";
import type { Verdict } from "../checks";
import { askForJson } from "../structured";
import { answerKey } from "./key";
import { type Case, type Court, noVerdict } from "./types";
import { judgeWording } from "./wording";

const verdictSchema = z.object({ reason: z.string().max(400), pass: z.boolean() });

/** Has a model write whether a reply meets a rubric. No verdict is an error, and never a failure. */
export async function judgeRubric(
  { services, model, call, remember }: Court,
  rubric: string,
  { question, reply }: Case,
): Promise<Verdict> {
  const prompt = fill(await judgeWording(services, "judge", rubric), { rubric, question, reply });
  return remember(await answerKey({ services, model }, prompt), async () => {
    const answer = await askForJson(services, { prompt, model, schema: verdictSchema, temperature: 0 }, call);
    const verdict = verdictSchema.extend({ reason: z.string() }).safeParse(answer).data;
    if (!verdict) throw noVerdict();
    return verdict;
  });
}
