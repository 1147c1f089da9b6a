import { createHash } from "node:crypto";
import { setImmediate as pause } from "node:timers/promises";
import type { GuardChecker } from "@/lib/agent/input";
import { oneOf, toAppError } from "@/lib/errors";
import { createJudge, type Remember } from "../judge";
import { type Check, isJudged } from "../suite-types";
import { blankSuite } from "../suites/write";
import { passes } from ".";
import { PatternThread } from "./pattern-thread";

const MAX_REMEMBERED = 2000;

/** No fault of the reply, and a second try would meet it too. */
const endsTheTurn = oneOf("budget_spent", "not_published");

/** These can be asked of any words. The rest demand something of a reply, which a tool call is not. */
const forbids = ({ type }: Check): boolean => /^not-(i?contains(-any|-all)?|word|regex|ask)$/.test(type);

/** An example's odds are the same for every reply, and would otherwise be paid for each time. */
function exampleMemory(): Remember {
  const known = new Map<string, unknown>();
  return async <T>(whole: string, make: () => Promise<T>) => {
    const key = createHash("sha256").update(whole).digest("hex");
    const answer = (known.get(key) as T | undefined) ?? (await make());
    if (known.size >= MAX_REMEMBERED) known.clear();
    known.set(key, answer);
    return answer;
  };
}

/** Decides a persona's guards as the Lab decides a test's checks. */
export function createGuardChecker(): { check: GuardChecker; close(): Promise<unknown> } {
  // A class has its own, so that its patterns never keep a visitor waiting.
  const threads = { students: new PatternThread(), others: new PatternThread() };
  const rememberExample = exampleMemory();

  const check: GuardChecker = async ({ guards, isToolCall, ...exchange }, { signal, ...court }) => {
    const thread = court.services.isFenced ? threads.students : threads.others;
    const all = guards.flatMap((guard) => guard.checks.map((own) => ({ guard, own })));
    const suite = { ...blankSuite("", ""), checks: all.map(({ own }) => own) };
    const judge = createJudge({ ...court, suite, rememberExample })(exchange);
    // Code first, since it costs nothing.
    const inOrder = all.toSorted((a, b) => Number(isJudged(a.own)) - Number(isJudged(b.own)));
    for (const { guard, own } of inOrder.filter(({ own }) => !isToolCall || forbids(own))) {
      try {
        const search = (pattern: string) => thread.matches(exchange.reply, pattern, signal);
        if (!(await passes(own, exchange.reply, judge, search))) return { guard };
      } catch (error) {
        signal.throwIfAborted();
        if (endsTheTurn(toAppError(error))) throw error;
        return { guard, fault: toAppError(error).text };
      }
      await pause();
    }
    return undefined;
  };
  return { check, close: () => Promise.all(Object.values(threads).map((thread) => thread.close())) };
}
