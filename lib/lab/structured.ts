import { z } from "zod";
import type { Collected } from "@/lib/agent/collect";
import type { Services, TurnInput } from "@/lib/agent/input";
import type { ModelChoice } from "@/lib/model/types";
import { LAB_ACTOR } from "./variant";

interface Question {
  prompt: string;
  /** The embedded model is held to it by grammar. A provider has only the prompt, since not all take a schema. */
  schema: z.ZodType;
  model?: ModelChoice;
  temperature?: number;
  max_tokens?: number;
}

/** The JSON object in the model's answer, unchecked, or undefined where there is none. */
export async function askForJson(
  services: Services,
  { prompt, schema, ...settings }: Question,
  ask: (input: TurnInput) => Promise<Collected>,
): Promise<unknown> {
  const isEmbedded = (await services.models.describe(settings.model)).provider === "embedded";
  const { text } = await ask({
    actor: LAB_ACTOR,
    locale: "en",
    exact: true,
    quick: true,
    messages: [{ role: "user", content: prompt }],
    ...settings,
    // Some hosted models refuse any temperature.
    temperature: isEmbedded ? settings.temperature : undefined,
    response_format: isEmbedded
      ? { type: "json_schema", json_schema: { name: "answer", schema: z.toJSONSchema(schema) } }
      : undefined,
  });
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
