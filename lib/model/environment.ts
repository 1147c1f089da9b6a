import { type Endpoint, normaliseBaseUrl, normaliseKey } from "./endpoint";
import { CUSTOM, findPreset, presetAt } from "./presets";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface EnvironmentConnection extends Endpoint {
  model: string;
  /** The names that are set, for telling the user what to unset. */
  variables: string[];
}

const FAMILIES = [
  { preset: "deepseek", url: "DEEPSEEK_BASE_URL", key: "DEEPSEEK_API_KEY", model: "DEEPSEEK_MODEL" },
  { preset: "openai", url: "OPENAI_BASE_URL", key: "OPENAI_API_KEY", model: "OPENAI_MODEL" },
  { preset: null, url: "BASE_URL", key: "API_KEY", model: "MODEL_ID" },
];

/** Stored chats name any other address from the environment "custom", so no preset may join this list. */
const OWN_IDS = ["deepseek", "openai", "openrouter", "ollama", "llamacpp", "lmstudio", "vllm"];

/** The first is the default. A named address is a clearer wish than a key that may be set for other programs. */
export function environmentConnections(env: Environment): EnvironmentConnection[] {
  const read = (name: string) => env[name]?.trim() ?? "";
  const taken = new Set<string>();
  // Other programs use the unprefixed names too, so they count only as a full set.
  return FAMILIES.filter(({ preset, url, key, model }) =>
    preset ? read(url) || read(key) : [url, key, model].every(read),
  )
    .sort((a, b) => Number(!read(a.url)) - Number(!read(b.url)))
    .map(({ preset, url, key, model }) => {
      const baseUrl = normaliseBaseUrl(read(url) || (findPreset(preset ?? "")?.baseUrl ?? ""), url);
      // OPENAI_* is how every compatible server is named, so there the address says who it is.
      const server = preset === "deepseek" ? preset : presetAt(baseUrl).id;
      const usual = OWN_IDS.includes(server) ? server : CUSTOM.id;
      const provider = taken.has(usual) ? `${usual}.${preset ?? "env"}` : usual;
      taken.add(usual);
      return {
        provider,
        server,
        baseUrl,
        apiKey: normaliseKey(read(key), key),
        model: read(model),
        variables: [url, key, model].filter(read),
      };
    });
}
