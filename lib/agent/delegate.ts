import { toAppError } from "@/lib/errors";
import { inLocale } from "@/lib/text/locale";
import { collect } from "./collect";
import type { TurnContext } from "./context";
import type { TurnEvent } from "./events";
import { type Services, type TurnInput, thinkingSchema } from "./input";
import type { Assignment, ToolContext } from "./tools/tool";

export type RunTurn = (services: Services, input: TurnInput, signal: AbortSignal) => AsyncIterable<TurnEvent>;

/** What a running call needs from the turn around it. */
export interface CallScope {
  context: TurnContext;
  signal: AbortSignal;
  emit(event: TurnEvent): void;
  /** Passed in, since the turn itself imports the tools. */
  runTurn: RunTurn;
}

export function inputFor({ input, persona }: TurnContext, { as, task }: Assignment): TurnInput {
  const { actor, locale, now, chatId, channel, mode, timeZone, model, temperature, max_tokens } = input;
  const shared = { actor, locale, now, chatId, channel, mode, timeZone, model, temperature, max_tokens };
  const base = {
    ...shared,
    ...thinkingSchema.parse(input),
    workingFor: persona?.settings.tools ?? {},
    omit: ["greeting", "commands"],
  };
  const question = { role: "user" as const, content: task };
  if (as === "self") return { ...base, persona: input.persona, source: input.source, messages: [question] };
  if ("persona" in as) return { ...base, persona: as.persona, messages: [question] };
  // A role is a system message and not a persona's source, so that it can hold no front matter.
  return { ...base, persona: null, messages: [{ role: "system", content: as.role }, question] };
}

/** Members show under the card of the call `id`. */
export function toolContext({ context, signal, emit, runTurn }: CallScope, id: string): ToolContext {
  return {
    ...context,
    signal,
    announce: (member, state) => emit({ type: "member", id, member, state }),
    async delegate(assignment) {
      const { member } = assignment;
      const relay = (event: TurnEvent): void => {
        if (event.type === "spent") emit(event);
        if (event.type === "request") emit({ ...event, member });
        if (event.type === "text") emit({ type: "member", id, member, state: "running", text: event.text });
        if (event.type === "tool_result")
          emit({ type: "member", id, member, state: "running", used: { name: event.name, status: event.status } });
      };
      emit({ type: "member", id, member, state: "running" });
      try {
        const reply = await collect(runTurn(context.services, inputFor(context, assignment), signal), relay);
        emit({ type: "member", id, member, state: "done" });
        return reply;
      } catch (error) {
        const reason = signal.aborted ? undefined : inLocale(toAppError(error).text, context.input.locale);
        emit({ type: "member", id, member, state: "failed", error: reason });
        throw error;
      }
    },
  };
}
