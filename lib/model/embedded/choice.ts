import type { SettingsStore } from "@/lib/db/settings";
import type { Bilingual } from "@/lib/text/locale";
import { normaliseBaseUrl } from "../endpoint";
import { type Catalogue, type Environment, type ModelSpec, resolveModel } from "./catalogue";
import { badMirror, fixedByEnvironment, mirrorFixed } from "./errors";
import { DEFAULT_HUB, hubFrom } from "./hub";
import { PreferenceStore } from "./preferences";
import { assertGguf } from "./store";

export interface Selection {
  spec: ModelSpec;
  /** What may take its place, in order. Empty for a model that someone named. */
  reserves: ModelSpec[];
}

function readAddress(pasted: string): string {
  try {
    return normaliseBaseUrl(pasted);
  } catch {
    throw badMirror();
  }
}

/** Which model is meant, and where it comes from: by the request, the environment, the user's choice, or ours. */
export class Choice {
  readonly fixed: string | undefined;
  readonly fixedHub: string | undefined;
  readonly preferences: PreferenceStore;

  constructor(
    readonly catalogue: Catalogue,
    env: Environment,
    settings: SettingsStore,
  ) {
    this.fixed = env.SOULSCOPE_EMBEDDED_MODEL?.trim() || undefined;
    this.fixedHub = hubFrom(env);
    this.preferences = new PreferenceStore(settings);
  }

  async select(id?: string): Promise<Selection> {
    const { chosen, fallback } = await this.preferences.read();
    const named = id || this.fixed || chosen;
    if (named) return { spec: resolveModel(named, this.catalogue), reserves: [] };
    const { catalogue } = this;
    const order = [catalogue.default, catalogue.fallback, catalogue.tiny];
    const spec = catalogue[fallback?.role ?? "default"];
    return { spec, reserves: order.slice(order.indexOf(spec) + 1) };
  }

  /** The listed models, then the user's own. One of those may have been listed since it was added. */
  async specs(): Promise<ModelSpec[]> {
    const own = (await this.preferences.read()).custom.map((id) => resolveModel(id, this.catalogue));
    return [...Object.values(this.catalogue), ...own.filter(({ role }) => role === "custom")];
  }

  async choose(spec: ModelSpec): Promise<void> {
    if (this.fixed) {
      if (spec.id !== (await this.select()).spec.id) throw fixedByEnvironment();
      return;
    }
    if ("path" in spec.source) await assertGguf(spec.source.path);
    await this.preferences.update(({ chosen, fallback, custom }) => {
      // Asking for the default, or for its fallback, keeps the rest in reserve, so that a refusal leaves a working chat.
      if (spec.role === "default") return { chosen: chosen && spec.id, fallback: null };
      if (spec.role === "fallback" && fallback && !chosen) {
        return { fallback: { ...fallback, role: "fallback", isLastResort: false } };
      }
      return { chosen: spec.id, custom: spec.role === "custom" ? [...new Set([...custom, spec.id])] : custom };
    });
  }

  fallBackOn({ role }: ModelSpec, reason: Bilingual): Promise<void> {
    const isLastResort = role === "tiny";
    return this.preferences.update(() => ({
      fallback: { role: isLastResort ? "tiny" : "fallback", reason, isLastResort },
    }));
  }

  drop({ id }: ModelSpec): Promise<void> {
    const isOther = (name: string): boolean => resolveModel(name, this.catalogue).id !== id;
    return this.preferences.update(({ chosen, custom }) => ({
      chosen: chosen && isOther(chosen) ? chosen : null,
      custom: custom.filter(isOther),
    }));
  }

  async hub(): Promise<string> {
    return this.fixedHub ?? (await this.preferences.read()).mirror ?? DEFAULT_HUB;
  }

  /** An empty address goes back to the hub itself. */
  async setMirror(address: string): Promise<void> {
    if (this.fixedHub) throw mirrorFixed();
    const mirror = address.trim() ? readAddress(address) : null;
    await this.preferences.update(() => ({ mirror }));
  }
}
