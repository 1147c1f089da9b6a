import { runTurn } from "@/lib/agent/turn";
import { readJson } from "@/lib/http/body";
import { sseResponse, started } from "@/lib/http/sse";
import type { PersonaSummary } from "@/lib/persona/types";
import { completionSchema, toTurnRequest } from "../openai/request";
import { completion, completionChunks } from "../openai/response";
import type { Route } from "../route";

function toModel({ id, name }: Pick<PersonaSummary, "id" | "name">): object {
  return { id, object: "model", created: 0, owned_by: "soulscope", name };
}

export const openAiRoutes: Route[] = [
  {
    method: "GET",
    path: "/v1/models",
    access: "owner",
    handle: async ({ app, locale }) => ({
      object: "list",
      data: (await app.personas.list(locale)).filter(({ error }) => !error).map(toModel),
    }),
  },
  {
    method: "GET",
    path: "/v1/models/:id",
    access: "owner",
    handle: ({ app, param }) => toModel(app.personas.load(param("id"))),
  },
  {
    method: "POST",
    path: "/v1/chat/completions",
    access: "owner",
    async handle({ app, request, actor, locale }) {
      const asked = await readJson(request, completionSchema);
      const input = { ...toTurnRequest(asked), callerTools: asked.tools ?? undefined, locale };
      const turn = runTurn(app, { ...input, actor: { ...actor, role: "api" } }, request.signal);
      return asked.stream ? sseResponse(await started(completionChunks(turn, asked, locale))) : completion(turn, asked);
    },
  },
];
