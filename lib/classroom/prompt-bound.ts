import { isResponses, type RequestBody } from "@/lib/model/protocols/body";
import { readContent } from "@/lib/model/protocols/parts";
import { MOST_PICTURE_TOKENS } from "@/lib/prompt/attachments";
import type { TokenCounter } from "@/lib/prompt/tokens";
import { countMessages, sum } from "@/lib/prompt/trim";

// Our count may be an estimate, and a chat template may add words of its own.
const ESTIMATE_MARGIN = 1.5;
/** A floor under the estimate, for text that it takes too lightly. */
const BYTES_A_TOKEN = 3;
const TEMPLATE_TOKENS = 48;
/** Runs of spaces, symbols or emoji are next to nothing in the estimate, and can take a token for each byte. */
const UNUSUAL_RUN = /[^\p{L}\p{N}]{16,1000}/gu;
/** The fields of a message that its own count covers. */
const COUNTED = ["type", "role", "content"];

/** What a request's prompt is charged where nobody reports its cost, and the most that is set aside for it. */
export async function promptBound(counter: TokenCounter, body: RequestBody): Promise<{ likely: number; most: number }> {
  // Reasoning and the ids of calls are sent too, and an exact list may put anything in them.
  const parts = isResponses(body) ? body.input : body.messages;
  const messages = parts.filter((part) => "content" in part);
  const extras = parts.map((part) =>
    Object.fromEntries(Object.entries(part).filter(([key]) => !COUNTED.includes(key))),
  );
  const beside = [...(body.tools ?? []), ...extras.filter((rest) => Object.keys(rest).length > 0)].map((part) =>
    JSON.stringify(part),
  );
  const contents = messages.map(({ role, content }) => ({ role, ...readContent(content) }));
  const pictures = sum(contents.map(({ images = [] }) => images.length));
  const likely =
    sum(await countMessages(contents, counter)) + (beside.length > 0 ? sum(await counter.count(beside)) : 0);
  const texts = counter.exact ? [] : [...beside, ...contents.map(({ content }) => content)];
  const unusual = sum(texts.flatMap((text) => text.match(UNUSUAL_RUN) ?? []).map((run) => Buffer.byteLength(run)));
  const margin = counter.exact && beside.length === 0 ? 1 : ESTIMATE_MARGIN;
  const bySize = sum(texts.map((text) => Buffer.byteLength(text))) / BYTES_A_TOKEN;
  const words = Math.ceil(Math.max(likely * margin + unusual, bySize));
  return { likely: likely + unusual, most: words + pictures * MOST_PICTURE_TOKENS + TEMPLATE_TOKENS };
}
