import { readJson } from "@/lib/http/body";
import { sseResponse, started } from "@/lib/http/sse";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { Locale } from "@/lib/text/locale";
import { unpackCalls } from "../openai/call-ids";
import type { Caller, ListedModel } from "../openai/caller";
import { holderCaller } from "../openai/holder";
import { ownerCaller } from "../openai/owner";
import { completionSchema, toCall, toMessage, userOf } from "../openai/request";
import { completion, completionChunks } from "../openai/response";
import { toMessages } from "../openai/responses-input";
import { responseEvents, wholeResponse } from "../openai/responses-output";
import { chatSettings, responseSchema } from "../openai/responses-request";
import type { Client, Route } from "../route";

function toModel({ id, name }: ListedModel): object {
  return { id, object: "model", created: 0, owned_by: "soulscope", name };
}

function callerOf(client: Client & { locale: Locale }, user?: string): Caller {
  if (client.key) return holderCaller(client.publisher, client.key, user);
  return ownerCaller(client.app, client.actor, client.locale);
}

export const openAiRoutes: Route[] = [
  {
    method: "GET",
    path: "/v1/models",
    access: "client",
    handle: async (context) => ({ object: "list", data: (await callerOf(context).list()).map(toModel) }),
  },
  {
    method: "GET",
    path: "/v1/models/:id",
    access: "client",
    handle: async (context) => toModel(await callerOf(context).find(context.param("id"))),
  },
  {
    method: "POST",
    path: "/v1/chat/completions",
    access: "client",
    async handle(context) {
      const { request, locale } = context;
      const asked = await readJson(request, completionSchema);
      const caller = callerOf(context, userOf(asked));
      const messages = unpackCalls(asked.messages.map(toMessage), caller.secret);
      const turn = caller.turn(toCall(asked, messages, locale), request.signal);
      if (!asked.stream) return completion(turn, asked, caller);
      return sseResponse(await started(completionChunks(turn, asked, caller, locale)));
    },
  },
  {
    method: "POST",
    path: "/v1/responses",
    access: "client",
    async handle(context) {
      const { request, locale } = context;
      const asked = await readJson(request, responseSchema);
      const caller = callerOf(context, userOf(asked));
      const instructions: ChatMessage[] = asked.instructions ? [{ role: "system", content: asked.instructions }] : [];
      const messages = unpackCalls([...instructions, ...(await toMessages(asked.input, caller.items))], caller.secret);
      const turn = caller.turn(toCall(chatSettings(asked), messages, locale), request.signal);
      if (!asked.stream) return wholeResponse(turn, asked, caller, locale);
      return sseResponse(await started(responseEvents(turn, asked, caller, locale)), { named: true });
    },
  },
];
