import type { RequestEvent } from "@/lib/agent/events";
import { previewRequest } from "@/lib/agent/prepare";
import { AppError } from "@/lib/errors";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { sum } from "@/lib/prompt/trim";
import type { Classroom } from "./classroom";
import { seatOf } from "./students";
import type { SentPersona, SentTexts, StudentTexts } from "./types";

/** Merging takes time by the square of a run's length, so a run longer than any word is counted in pieces. */
const LONG_RUN = /(\S{200}|\s{200})/u;

/** One real tokenizer for every entry, since an estimate can be gamed and a provider may report no count. */
export async function countEntry(texts: readonly string[]): Promise<number> {
  const { clearMergeCache, countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const pieces = texts.flatMap((text) => text.split(LONG_RUN));
  const tokens = sum(pieces.map((piece) => countTokens(piece, { disallowedSpecial: new Set() })));
  // The cache would keep students' words after their class is deleted.
  clearMergeCache();
  return tokens;
}

/** `request` is for an empty question, so all that it holds comes from the persona. */
export async function toSentPersona(request: RequestEvent): Promise<SentPersona> {
  const messages = request.messages.flatMap(({ role, content }) => (content.trim() ? { role, content } : []));
  const texts = [...messages.map(({ content }) => content), ...request.tools.map((tool) => JSON.stringify(tool))];
  return { messages, tools: request.tools.map((tool) => tool.function.name), tokens: await countEntry(texts) };
}

/** Worked out with the student's own services, so nothing of the teacher's gets in. No model is called. */
export async function sentTextsOf(classroom: Classroom, id: string, texts: StudentTexts): Promise<SentTexts> {
  const services = classroom.servicesFor(await seatOf(classroom.services.db, id));
  async function send(source: string | null): Promise<SentPersona | null> {
    if (source === null) return null;
    try {
      const request = await previewRequest(services, {
        actor: { role: "student", id },
        locale: "en",
        persona: DEFAULT_PERSONA,
        source,
        messages: [{ role: "user", content: "" }],
      });
      return await toSentPersona(request);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      // A persona that cannot be sent is shown as it is written.
      return { messages: [{ role: "system", content: source }], tools: [], tokens: await countEntry([source]) };
    }
  }
  return { source: await send(texts.source), bestSource: await send(texts.bestSource) };
}
