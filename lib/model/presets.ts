export const EMBEDDED = "embedded";

export interface Preset {
  id: string;
  name: string;
  baseUrl: string;
  /** Used when no model is named. Without one, the first that the server lists is used. */
  model?: string;
  needsKey?: boolean;
  /** Its model list holds no context size, so a turn need not ask for it. */
  hidesContext?: boolean;
}

export const CUSTOM: Preset = { id: "custom", name: "Custom", baseUrl: "" };

const HOSTED = { needsKey: true, hidesContext: true };

export const PRESETS: readonly Preset[] = [
  { id: "deepseek", name: "DeepSeek", baseUrl: "https://api.deepseek.com", model: "deepseek-flash", ...HOSTED },
  { id: "openai", name: "OpenAI", baseUrl: "https://api.openai.com/v1", model: "gpt-6-luna", ...HOSTED },
  { id: "ollama", name: "Ollama", baseUrl: "http://localhost:11434/v1", hidesContext: true },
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

export function presetAt(baseUrl: string): Preset {
  const { origin } = new URL(baseUrl);
  return PRESETS.find((preset) => preset.baseUrl && new URL(preset.baseUrl).origin === origin) ?? CUSTOM;
}
