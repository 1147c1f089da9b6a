import type { Call } from "./call";
import { partsOf, tokensBefore } from "./plan";
import { chatRequest, parse } from "./request";

/** Reads a request up to its last message, which is still being typed. Any other work ends this, and loses nothing. */
export async function readAhead({ engine, body, requester, signal }: Call): Promise<object> {
  const parts = partsOf(parse(chatRequest, body));
  const prompt = engine.tokenizePrompt(parts);
  if (prompt.length >= engine.contextTokens) return {};
  const before = parts.messages.length - 2;
  const settled = tokensBefore(engine, parts, prompt, { message: before, character: Number.POSITIVE_INFINITY });
  await engine.scheduler.run({
    // A task's last token is the one that it would sample from, and stays unread.
    tokens: prompt.slice(0, settled + 1),
    maxLength: engine.contextTokens - 1,
    personaLength: Math.min(settled, tokensBefore(engine, parts, prompt, requester?.personaEnd)),
    owner: requester?.owner,
    optional: true,
    signal,
    async step(sequence, unread) {
      await sequence.evaluateWithoutGeneratingNewTokens(unread.slice(0, -1));
      return true;
    },
  });
  return {};
}
