import type { TurnInput } from "@/lib/agent/input";
import { EMBEDDED } from "@/lib/model/types";
import { render } from "@/lib/prompt/template";
import { LAB_ACTOR } from "../variant";
import { type Answer, readAnswer } from "./answer";
import { answerKey } from "./key";
import { type Case, type Court, noVerdict } from "./types";
import { judgeWording } from "./wording";

/** Some providers take no more. */
const TOP_LOGPROBS = 5;
/** Enough to tell what "it" means in a question, and no risk to a small context. */
const PAST_MESSAGES = 4;
/**
 * Some providers refuse a limit under 16.
 * The second is for a model that had not begun its answer by the first: it split a character, or it thinks.
 */
const LIMITS = { embedded: [1, 8], provider: [16, 1024] };
/** With its adapter this model leans to No. These are the log-odds that best part bench/judge/tuning.yaml. */
const LEANS: Record<string, number> = { "SmolLM2-1.7B": -3 };

/** Puts a yes-or-no question about a reply to the model. No answer is an error, and never a failure. */
export async function askAbout(
  { services, model, call, remember }: Court,
  ask: string,
  { question, reply, history = [] }: Case,
): Promise<Answer> {
  const past = history.slice(-PAST_MESSAGES).map(({ role, content }) => `${role}: ${content}`);
  const values = { ask, question, reply: reply.trim(), history: past.join("\n") };
  const messages: TurnInput["messages"] = [
    { role: "system", content: (await judgeWording(services, "ask-system", ask)).trim() },
    { role: "user", content: render(await judgeWording(services, "ask", ask), values) },
  ];
  const settings = { exact: true, quick: true, temperature: 0, top_logprobs: TOP_LOGPROBS };
  return remember(await answerKey({ services, model }, [messages, settings]), async () => {
    const { provider, model: name } = await services.models.describe(model);
    const lean = (provider === EMBEDDED && LEANS[name]) || 0;
    for (const max_tokens of provider === EMBEDDED ? LIMITS.embedded : LIMITS.provider) {
      const said = await call({ actor: LAB_ACTOR, locale: "en", model, messages, max_tokens, ...settings });
      const answer = readAnswer(said);
      if (answer) return { ...answer, logOdds: answer.logOdds - lean };
      if (said.reason !== "length" || /\p{L}/u.test(said.text)) break;
    }
    throw noVerdict();
  });
}
