import type { Court } from "./types";

/** All that decides an answer: which model it is, where and with what sampling, and what it is sent. */
export async function answerKey(
  { services, model }: Pick<Court, "services" | "model">,
  sent: unknown,
): Promise<string> {
  const summary = await services.models.describe(model);
  return JSON.stringify([summary.provider, summary.baseUrl, summary.model, model?.defaults, sent]);
}
