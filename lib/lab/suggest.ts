import { z } from "zod";
import { collect } from "@/lib/agent/collect";
import type { Services } from "@/lib/agent/input";
import { languageOf } from "@/lib/agent/persona";
import { readNamed } from "@/lib/agent/pinned";
import { runTurn } from "@/lib/agent/turn";
import { readWording } from "@/lib/agent/wording";
import { AppError } from "@/lib/errors";
import { fill } from "@/lib/prompt/template";
import { CHECK_VALUES } from "./checks/kinds";
import { askForJson } from "./structured";
import type { SuiteTest } from "./suite-types";

const TYPES = ["icontains", "not-icontains", "starts-with", "ends-with", "llm-rubric"] as const;
const proposal = z.object({
  question: z.string().min(5).max(160),
  type: z.enum(TYPES),
  value: z.string().min(1).max(120),
});
const answerSchema = z.object({ tests: z.array(proposal).min(3).max(8) });
const looseProposal = proposal.extend({ question: z.string().trim().min(1), value: CHECK_VALUES.contains });

/** Proposals only: the author accepts them. One that is malformed is left out. */
export async function suggestTests(services: Services, persona: string, signal: AbortSignal): Promise<SuiteTest[]> {
  const { body } = await readNamed(services, persona);
  const prompt = fill(readWording(services.workspace, languageOf(body), "suggest-tests").template, { persona: body });
  const answer = await askForJson(services, { prompt, schema: answerSchema, max_tokens: 4096 }, (input) =>
    collect(runTurn(services, input, signal)),
  );
  const proposals =
    z
      .object({ tests: z.array(z.unknown()) })
      .safeParse(answer)
      .data?.tests.flatMap((test) => looseProposal.safeParse(test).data ?? []) ?? [];
  const tests = [
    ...new Map(
      proposals.map(({ question, type, value }) => [question, { question, checks: [{ type, value }] }]),
    ).values(),
  ];
  if (tests.length > 0) return tests.slice(0, 20);
  throw new AppError("no_suggestions", 502, [
    "The model proposed no test that can be used. Try again, or choose a stronger model.",
    "模型没有给出可用的测试。请重试，或换用更强的模型。",
  ]);
}
