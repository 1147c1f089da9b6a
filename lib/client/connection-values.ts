import { CUSTOM, findPreset, PRESETS, type Preset, usualName } from "@/lib/model/presets";
import type { ConnectionDraft, ShownConnection } from "@/lib/model/settings-form";
import { newId } from "@/lib/text/ids";

export interface ModelRow {
  key: string;
  id: string;
  contextTokens: number | null;
}

/** What the form for a connection holds. */
export interface FormValues {
  preset: Preset;
  name: string;
  baseUrl: string;
  /** Empty keeps a saved key. */
  apiKey: string;
  /** The first is the default model. */
  rows: ModelRow[];
}

export function newRow(id = "", contextTokens: number | null = null): ModelRow {
  return { key: newId(), id, contextTokens };
}

export function valuesOf(saved?: ShownConnection): FormValues {
  const preset = (saved ? findPreset(saved.server) : PRESETS[0]) ?? CUSTOM;
  const more = saved?.models.map(({ id, contextTokens }) => newRow(id, contextTokens)) ?? [];
  const rows = [newRow(saved?.model, saved?.contextTokens), ...more];
  // A name that nobody chose follows the service and the address.
  const name = saved && saved.name !== usualName(saved.server, saved.baseUrl) ? saved.name : "";
  return { preset, name, baseUrl: saved?.baseUrl ?? preset.baseUrl, apiKey: "", rows };
}

/** A key goes with its address, so that one service's cannot be sent to the next. */
export function withPreset(values: FormValues, preset: Preset): FormValues {
  const isTyped = values.baseUrl !== "" && values.baseUrl !== values.preset.baseUrl;
  const hasFixedAddress = preset.needsKey && preset.baseUrl;
  return isTyped && !hasFixedAddress
    ? { ...values, preset }
    : { ...values, preset, baseUrl: preset.baseUrl, apiKey: "" };
}

export function toDraft({ preset, name, baseUrl, apiKey, rows }: FormValues, saved?: ShownConnection): ConnectionDraft {
  const [first, ...more] = rows;
  return {
    provider: saved?.provider,
    server: preset.id,
    name,
    baseUrl,
    apiKey: apiKey || undefined,
    model: first?.id ?? "",
    contextTokens: first?.contextTokens ?? null,
    models: more.filter(({ id }) => id.trim()).map(({ id, contextTokens }) => ({ id, contextTokens })),
  };
}
