import { z } from "zod";
import type { TurnEvent } from "@/lib/agent/events";
import { modelChoiceSchema } from "@/lib/agent/input";
import { runTurn } from "@/lib/agent/turn";
import { AppError } from "@/lib/errors";
import { readJson } from "@/lib/http/body";
import { endWithError, sseResponse, started } from "@/lib/http/sse";
import { MAX_DESCRIPTION_LENGTH, toDraftedBody, unusableDraft } from "@/lib/persona/drafted";
import type { Route } from "../route";

const draftSchema = z.object({
  description: z.string().trim().min(1).max(MAX_DESCRIPTION_LENGTH),
  model: modelChoiceSchema.optional(),
});

/** Passes the turn's events on, and puts the checked result before its `done`. */
async function* withDraft(
  turn: AsyncIterable<TurnEvent>,
  instruction: string,
): AsyncGenerator<TurnEvent | { type: "draft"; body: string }, void> {
  let written = "";
  for await (const event of turn) {
    if (event.type === "text") written += event.text;
    if (event.type === "reclassify") written = "";
    if (event.type === "done") {
      const body = toDraftedBody(written, instruction);
      if (event.reason !== "stop") throw unusableDraft(["it was cut off before its end", "内容没写完就被截断了"]);
      yield { type: "draft", body };
    }
    yield event;
  }
}

export const draftingRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/draft-persona",
    access: "member",
    async handle({ app, request, actor, locale }) {
      const { signal } = request;
      const { description, model } = await readJson(request, draftSchema);
      const file = `prompt/${/\p{Script=Han}/u.test(description) ? "zh" : "en"}/draft-persona.md`;
      const instruction = app.workspace.read(file)?.text.trim();
      if (!instruction) {
        throw new AppError("instruction_empty", 422, [
          `${file} is empty. Write the instruction there, or delete the file to use the shipped one.`,
          `${file} 是空的。请在其中写入指令，或删除该文件以使用自带的版本。`,
        ]);
      }
      const messages = [
        { role: "system" as const, content: instruction },
        { role: "user" as const, content: description },
      ];
      const turn = runTurn(app, { exact: true, messages, model, actor, locale }, signal);
      return sseResponse(endWithError(await started(withDraft(turn, instruction)), { locale, signal }));
    },
  },
];
