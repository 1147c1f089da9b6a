import { AppError } from "@/lib/errors";
import { checksFor, isJudged, messagesOf, type Suite } from "@/lib/lab/suite-types";
import type { RequestBody } from "@/lib/model/protocols/body";
import { estimateTokens, type TokenCounter } from "@/lib/prompt/tokens";
import { countMessages, sum } from "@/lib/prompt/trim";
import { splitFrontMatter } from "@/lib/text/front-matter";
import type { Bilingual } from "@/lib/text/locale";
import type { ClassRecord } from "./classes";
import { promptBound } from "./prompt-bound";
import type { Seat } from "./students";
import type { Shortage } from "./types";

/** What is set aside for a prompt of a few words, with its chat template. */
const SHORT_PROMPT_TOKENS = 100;
/** A judge reads its own instructions, the question and the reply. */
const JUDGE_PROMPT_TOKENS = 400;
const QUESTION_MARGIN = 1.5;
/** The lowest limit that a teacher can set. */
const SHORTEST_REPLY_TOKENS = 16;

function judgingCost(suite: Suite, replyTokens: number): number {
  const calls = sum(suite.tests.map((_, at) => checksFor(suite, at).filter(isJudged).length));
  return calls * (JUDGE_PROMPT_TOKENS + 2 * replyTokens);
}

/** The room that an attempt needs, however short the entry. */
function leastCost(suite: Suite, replyTokens: number): number {
  return suite.tests.length * (SHORT_PROMPT_TOKENS + replyTokens) + judgingCost(suite, replyTokens);
}

/** For a student who has spent so much. Their own persona may be shorter or longer than the one that they were given. */
export function shortageIn({
  limits,
  challenge,
  source,
  spent: byClass,
}: ClassRecord): (spent: number) => Shortage | undefined {
  const persona = Math.ceil(estimateTokens(splitFrontMatter(source).body) * QUESTION_MARGIN);
  return (spent) => {
    const left = Math.min(limits.studentTokens - spent, limits.classTokens - byClass);
    if (left < persona + SHORT_PROMPT_TOKENS + limits.replyTokens) return "anything";
    return challenge && left < leastCost(challenge.suite, limits.replyTokens) ? "challenge" : undefined;
  };
}

function adviceFor(suite: Suite, left: number, least: number): Bilingual {
  if (left >= least)
    return ["Shorten your entry, or ask your teacher to raise the budget.", "请缩短参赛人设，或请老师提高额度。"];
  if (left < leastCost(suite, SHORTEST_REPLY_TOKENS))
    return ["Ask your teacher to raise the budget.", "请老师提高额度。"];
  return [
    "Ask your teacher to raise the budget, or to lower the tokens in a reply.",
    "请老师提高额度，或调低单条回复的 token。",
  ];
}

/** Half an attempt scores nothing, so one that might not fit is refused before its first call. `body` has no question. */
export async function requireRoomForAttempt(
  { student, room }: Seat,
  suite: Suite,
  counter: TokenCounter,
  body: RequestBody,
): Promise<void> {
  const { replyTokens, studentTokens, classTokens } = room.limits;
  const { most } = await promptBound(counter, body);
  const questions = sum(await countMessages(suite.tests.flatMap(messagesOf), counter));
  const asking = suite.tests.length * (most + replyTokens) + Math.ceil(questions * QUESTION_MARGIN);
  const least = leastCost(suite, replyTokens);
  const needed = Math.max(least, asking + judgingCost(suite, replyTokens));
  const [own, shared] = [studentTokens - student.spent, classTokens - room.spent];
  const left = Math.max(0, Math.min(own, shared));
  if (needed <= left) return;
  const whose = own <= shared ? ["you have", "你"] : ["the class has", "全班"];
  const advice = adviceFor(suite, left, least);
  throw new AppError("budget_spent", 429, [
    `An attempt could take ${needed} tokens, and ${whose[0]} ${left} left. Nothing was charged. ${advice[0]}`,
    `一次尝试最多需要 ${needed} 个 token，而${whose[1]}只剩 ${left} 个。本次没有扣除额度。${advice[1]}`,
  ]);
}
