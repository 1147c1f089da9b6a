import { AppError } from "@/lib/http/errors";
import type { Connection } from "@/lib/model/types";
import { personaFile } from "@/lib/persona/library";
import { type Persona, toPersona } from "@/lib/persona/persona";
import { DEFAULT_PERSONA, type PersonaStamp } from "@/lib/persona/types";
import { assemble, type Prompt } from "@/lib/prompt/assemble";
import { splitRounds } from "@/lib/prompt/rounds";
import { personaSections, type SectionText } from "@/lib/prompt/sections";
import type { TokenCounter } from "@/lib/prompt/tokens";
import { countMessages, sum } from "@/lib/prompt/trim";
import { inLocale } from "@/lib/text/locale";
import { locateProblem } from "@/lib/text/yaml";
import { loadConfig } from "@/lib/workspace/config";
import type { RequestEvent } from "./events";
import { type Services, samplingSchema, type TurnInput } from "./input";

const DEFAULT_REPLY_TOKENS = 1024;

export interface TurnPersona extends Persona {
  file: string;
  stamp: PersonaStamp;
}

/** Read once for a turn, so that a save in the middle of it changes nothing. */
export function resolvePersona({ personas }: Services, input: TurnInput): TurnPersona | null {
  if (input.exact || (input.persona === null && input.source === undefined)) return null;
  const id = input.persona ?? DEFAULT_PERSONA;
  const draft = input.source !== undefined;
  const persona = input.source === undefined ? personas.load(id) : toPersona(input.source);
  if (!persona.body.trim()) {
    throw new AppError("draft_empty", 422, [
      "The persona in the editor is empty. Write a line, or discard the draft.",
      "编辑器里的人设是空的。请写一些内容，或放弃草稿。",
    ]);
  }
  const stamp = { id, name: persona.settings.name?.trim() || id, version: persona.version, draft };
  return { ...persona, file: personaFile(id), stamp };
}

function systemSections(persona: TurnPersona | null, { messages }: TurnInput): SectionText[] {
  const sections = persona ? personaSections(persona.body, persona.file) : [];
  const own = messages.filter((message) => message.role === "system" && message.content.trim());
  if (own.length === 0) return sections;
  const text = (persona ? "\n\n" : "") + own.map((message) => message.content).join("\n\n");
  return [...sections, { id: "caller", title: "", source: "request", stability: "changing", text }];
}

async function exactPrompt({ messages }: TurnInput, counter: TokenCounter): Promise<Prompt> {
  const counts = await countMessages(messages, counter);
  const system = sum(counts.filter((_, index) => messages[index]?.role === "system"));
  const question = messages.at(-1)?.role === "user" ? (counts.at(-1) ?? 0) : 0;
  const tokens = { system, history: sum(counts) - system - question, question, exact: counter.exact };
  return { messages, sections: [], kept: splitRounds(messages).length, dropped: 0, tokens };
}

/** Everything about a model call but the call itself. */
export async function prepareRequest(
  { workspace }: Services,
  input: TurnInput,
  persona: TurnPersona | null,
  connection: Omit<Connection, "stream">,
): Promise<RequestEvent> {
  const { config, problems } = loadConfig(workspace);
  const { contextTokens } = connection.summary;
  const replyLimit = input.max_tokens ?? connection.maxTokens ?? DEFAULT_REPLY_TOKENS;
  // A generous reply limit must not squeeze all history out of a small context.
  const replyTokens = Math.min(replyLimit, (contextTokens ?? 0) / 2);
  const limits = { maxRounds: config.history.max_rounds, contextTokens, replyTokens };
  const history = input.messages.filter((message) => message.role !== "system");
  const { messages, ...prompt } = input.exact
    ? await exactPrompt(input, connection.counter)
    : await assemble({ sections: systemSections(persona, input), history, limits }, connection.counter);

  const personaProblems = persona?.problems.map((problem) => locateProblem(persona.file, problem)) ?? [];
  return {
    type: "request",
    maxRounds: limits.maxRounds,
    summarizes: false,
    body: connection.buildBody(messages, samplingSchema.parse(input)),
    ...prompt,
    model: connection.summary,
    persona: persona?.stamp ?? null,
    templateSystem: messages[0]?.role === "system" ? undefined : (connection.defaultSystem ?? undefined),
    problems: [...problems, ...personaProblems].map((problem) => inLocale(problem, input.locale)),
  };
}
