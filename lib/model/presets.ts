export interface Preset {
  id: string;
  name: string;
  /** Empty where each account has its own. */
  baseUrl: string;
  /** The form of an account's own address. */
  example?: string;
  /** The same service in other regions, where a key of this one is refused. */
  regions?: string[];
  /** Host names that belong to the service, beside that of `baseUrl`. */
  hosts?: RegExp;
  /** Used when no model is named. Without one, the first that the server lists is used. */
  model?: string;
  needsKey?: boolean;
  /** Its model list holds no context size, so a turn need not ask for it. */
  hidesContext?: boolean;
  /** A request names a deployment of the account, which the model list does not hold. */
  hasDeployments?: boolean;
  /** Sent beside the bearer token. */
  keyHeaders?(key: string): Record<string, string>;
}

export const OLLAMA = "ollama";

export const CUSTOM: Preset = { id: "custom", name: "Custom", baseUrl: "" };

const HOSTED = { needsKey: true, hidesContext: true };

export const PRESETS: readonly Preset[] = [
  { id: "deepseek", name: "DeepSeek", baseUrl: "https://api.deepseek.com", model: "deepseek-flash", ...HOSTED },
  { id: "openai", name: "OpenAI", baseUrl: "https://api.openai.com/v1", model: "gpt-6-luna", ...HOSTED },
  {
    id: "anthropic",
    name: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    model: "claude-opus-5-5",
    needsKey: true,
    // Its model list is not part of the compatible API, and wants these.
    keyHeaders: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
  },
  {
    id: "gemini",
    name: "Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    model: "gemini-3.8-flash",
    ...HOSTED,
  },
  {
    id: "azure",
    name: "Azure OpenAI",
    baseUrl: "",
    example: "https://RESOURCE.openai.azure.com/openai/v1",
    hosts: /\.(openai|services\.ai|cognitiveservices)\.azure\.com$/,
    hasDeployments: true,
    // An Entra token, which is a JWT, is no key and goes only as the bearer token.
    keyHeaders: (key): Record<string, string> => (key.startsWith("eyJ") ? {} : { "api-key": key }),
    ...HOSTED,
  },
  {
    id: "qwen",
    name: "Qwen",
    baseUrl: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    regions: [
      "https://dashscope.aliyuncs.com/compatible-mode/v1",
      "https://WORKSPACE.REGION.maas.aliyuncs.com/compatible-mode/v1",
    ],
    hosts: /((^|\.)dashscope(-\w+)?|\.maas)\.aliyuncs\.com$/,
    model: "qwen3.8-flash",
    ...HOSTED,
  },
  {
    id: "kimi",
    name: "Kimi",
    baseUrl: "https://api.moonshot.cn/v1",
    regions: ["https://api.moonshot.ai/v1"],
    hosts: /^api\.moonshot\.ai$/,
    model: "kimi-k3",
    needsKey: true,
  },
  {
    id: "zhipu",
    name: "Zhipu",
    baseUrl: "https://api.z.ai/api/paas/v4",
    regions: ["https://open.bigmodel.cn/api/paas/v4"],
    hosts: /^open\.bigmodel\.cn$/,
    model: "glm-5.3",
    ...HOSTED,
  },
  { id: OLLAMA, name: "Ollama", baseUrl: "http://localhost:11434/v1" },
  { id: "llamacpp", name: "llama.cpp", baseUrl: "http://localhost:9931/v1" },
  { id: "lmstudio", name: "LM Studio", baseUrl: "http://localhost:1234/v1", hidesContext: true },
  { id: "vllm", name: "vLLM", baseUrl: "http://localhost:8000/v1" },
  {
    id: "openrouter",
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    model: "deepseek/deepseek-v4.1-flash",
    needsKey: true,
  },
  CUSTOM,
];

export function findPreset(id: string): Preset | undefined {
  return PRESETS.find((preset) => preset.id === id);
}

export function presetAt(address: string): Preset {
  const { origin, hostname } = new URL(address);
  const isAt = ({ baseUrl, hosts }: Preset) => hosts?.test(hostname) || (baseUrl && new URL(baseUrl).origin === origin);
  return PRESETS.find(isAt) ?? CUSTOM;
}

/** What a connection is called until someone names it. */
export function usualName(server: string, baseUrl: string): string {
  const preset = findPreset(server) ?? CUSTOM;
  return preset === CUSTOM ? new URL(baseUrl).host : preset.name;
}
