import { z } from "zod";
import { EMBEDDED, PRESETS } from "./presets";
import type { ModelChoice, ModelSummary } from "./types";

const presetId = z.enum(PRESETS.map(({ id }) => id));

export const connectionSchema = z.object({
  provider: presetId,
  baseUrl: z.string().max(2000),
  /** Absent keeps the stored key, provided that the base URL is the same. */
  apiKey: z.string().max(4000).optional(),
  model: z.string().trim().max(300).default(""),
  contextTokens: z.number().int().min(256).max(100_000_000).nullable().default(null),
});

/** What is absent stays as it is; null leaves a setting to config.yaml. */
export const settingsChangeSchema = z.object({
  active: presetId.or(z.literal(EMBEDDED)).nullable().optional(),
  connection: connectionSchema.optional(),
  temperature: z.number().min(0).max(2).nullable().optional(),
  maxTokens: z.number().int().min(1).max(10_000_000).nullable().optional(),
});

export type ConnectionDraft = z.infer<typeof connectionSchema>;
export type SettingsChange = z.infer<typeof settingsChangeSchema>;
export type ShownConnection = Omit<ConnectionDraft, "apiKey"> & { hasKey: boolean };

/** All that a browser may know of the settings. */
export interface SettingsView {
  active: string | null;
  temperature: number | null;
  maxTokens: number | null;
  connections: ShownConnection[];
  /** The environment variables that choose the model, whatever the page says. */
  overriddenBy: string[];
}

export interface OfferedModel extends Required<ModelChoice> {
  label: string;
}

export interface ModelOverview extends ModelSummary {
  choices: OfferedModel[];
}

export interface TestResult {
  model: string;
  milliseconds: number;
}
