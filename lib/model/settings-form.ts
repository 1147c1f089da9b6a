import { z } from "zod";
import { PRESETS } from "./presets";
import type { SavedConnection } from "./saved-settings";
import { CONTEXT_RANGE, MAX_CONNECTION_NAME, MAX_MODEL_NAME, MAX_OWN_MODELS } from "./settings-limits";
import type { ModelChoice, ModelSummary } from "./types";

const presetId = z.enum(PRESETS.map(({ id }) => id));

const connectionId = z.string().min(1).max(100);
const modelName = z.string().trim().max(MAX_MODEL_NAME);
const contextTokens = z.number().int().min(CONTEXT_RANGE.min).max(CONTEXT_RANGE.max).nullable().default(null);

/** `server` alone is a new connection, and both an existing one. A preset's id alone in `provider` may be either. */
export const connectionSchema = z
  .object({
    provider: connectionId.optional(),
    server: presetId.optional(),
    /** Absent keeps the name, and empty gives the usual one. */
    name: z
      .string()
      .trim()
      .max(MAX_CONNECTION_NAME)
      .regex(/^\P{Cc}*$/u, "expected one line")
      .optional(),
    baseUrl: z.string().max(2000),
    /** Absent keeps the stored key, provided that the base URL is the same. */
    apiKey: z.string().max(4000).optional(),
    model: modelName.default(""),
    contextTokens,
    /** Absent keeps the list. */
    models: z
      .array(z.object({ id: modelName.min(1), contextTokens }))
      .max(MAX_OWN_MODELS)
      .optional(),
  })
  .refine(({ provider, server }) => provider ?? server, "expected provider or server");

/** What is absent stays as it is; null leaves a setting to config.yaml. */
export const settingsChangeSchema = z.object({
  active: connectionId.nullable().optional(),
  connection: connectionSchema.optional(),
  /** Makes `connection` the active one. A new connection has no id yet to put in `active`. */
  use: z.boolean().optional(),
  temperature: z.number().min(0).max(2).nullable().optional(),
  maxTokens: z.number().int().min(1).max(10_000_000).nullable().optional(),
});

export type ConnectionDraft = z.infer<typeof connectionSchema>;
export type SettingsChange = z.infer<typeof settingsChangeSchema>;

export interface ShownConnection extends Omit<SavedConnection, "apiKey"> {
  hasKey: boolean;
  /** What a request calls it: `provider`, unless a connection from the environment has that id. */
  requestId: string;
}

export interface ShownVariables {
  provider: string;
  name: string;
  baseUrl: string;
  variables: string[];
}

/** All that a browser may know of the settings. */
export interface SettingsView {
  active: string | null;
  temperature: number | null;
  maxTokens: number | null;
  connections: ShownConnection[];
  /** The connections that come from environment variables. */
  environment: ShownVariables[];
  /** The environment variables that choose the model, whatever the page says. */
  overriddenBy: string[];
}

export interface OfferedModel extends Required<Omit<ModelChoice, "defaults">> {
  label: string;
  /** Its connection's name. An embedded model has none. */
  connection?: string;
}

export interface ModelOffers {
  choices: OfferedModel[];
  /** Every id that a request may name. Absent for a student, whose choice does not count. */
  providers?: string[];
}

export type ModelOverview = ModelSummary & ModelOffers;

export interface TestResult {
  model: string;
  milliseconds: number;
}
