import type { Translations } from "../locale";

/** What the chat page needs too. */
export const modelText = {
  defaultModel: ["Default model", "默认模型"],
  named: [(model: string) => `${model} (default)`, (model: string) => `${model}（默认）`],
} satisfies Translations;

export const settingsText = {
  title: ["Settings", "设置"],
  lead: ["Choose the model that answers, and how it replies.", "选择由哪个模型回答，以及回答的方式。"],
  inUse: ["In use", "使用中"],
  onThisComputer: ["on this computer", "本机运行"],
  context: [(size: string) => `context of ${size} tokens`, (size: string) => `上下文 ${size} token`],
  overridden: [
    (names: string) =>
      `The environment chooses the model (${names}), and wins over this page. Unset these and restart to use the choice made here. Other providers that you save appear in the model picker.`,
    (names: string) =>
      `模型由环境变量（${names}）指定，优先于本页设置。取消这些变量并重启后，本页的选择才会生效。在此保存的其他服务商会出现在模型选择器中。`,
  ],

  providerTitle: ["Provider", "服务商"],
  providerLead: [
    "Any server that speaks OpenAI's protocol, hosted or local.",
    "任何兼容 OpenAI 协议的服务，云端或本地均可。",
  ],
  preset: ["Service", "服务"],
  custom: ["Custom", "自定义"],
  savedPreset: [(name: string) => `${name} (saved)`, (name: string) => `${name}（已保存）`],
  baseUrl: ["Base URL", "接口地址"],
  apiKey: ["API key", "API 密钥"],
  keyStored: ["Saved. Type to replace it.", "已保存，输入即可替换。"],
  keyOptional: ["Optional", "可不填"],
  keyHint: [
    "It stays on the server, and goes only to this base URL.",
    "密钥只保存在服务器上，且只会发往这个接口地址。",
  ],
  keyLeftBehind: [
    "The saved key belongs to the old base URL. Enter a key again for this one.",
    "已保存的密钥只属于原来的接口地址。请为新地址重新输入密钥。",
  ],
  model: ["Model", "模型"],
  firstListed: ["The first that the server lists", "服务列出的第一个模型"],
  listModels: ["List models", "列出模型"],
  listed: ["The provider's models", "服务商的模型"],
  pickListed: [(count: number) => `Choose from ${count} listed`, (count: number) => `从列出的 ${count} 个中选择`],
  noneListed: [
    "The server lists no models. Load one there, or type its name.",
    "该服务没有列出模型。请先加载一个，或直接填写名称。",
  ],
  contextSize: ["Context size", "上下文长度"],
  contextHint: ["In tokens. Older rounds are left out to fit it.", "以 token 计。超出时会略去较早的轮次。"],
  ollamaHint: [
    "Ollama silently drops what does not fit, often beyond 4096 tokens. Enter its OLLAMA_CONTEXT_LENGTH here.",
    "Ollama 会悄悄丢弃放不下的内容（上限常为 4096 token）。请在此填写它的 OLLAMA_CONTEXT_LENGTH。",
  ],
  automatic: ["Automatic", "自动"],
  saveAndUse: ["Save and use", "保存并使用"],
  saved: ["Saved.", "已保存。"],
  test: ["Test connection", "测试连接"],
  testing: ["Testing…", "测试中…"],
  tested: [
    (model: string, ms: number) => `Connected: ${model} began to answer in ${ms} ms.`,
    (model: string, ms: number) => `连接成功：${model} 在 ${ms} 毫秒内开始回答。`,
  ],
  forget: ["Forget", "移除"],

  repliesTitle: ["Replies", "回复"],
  repliesLead: [
    "For every model. An empty field leaves it to config.yaml, then to the model.",
    "对所有模型生效。留空则依次采用 config.yaml 和模型自身的默认值。",
  ],
  temperature: ["Temperature", "温度"],
  temperatureHint: [
    "From 0, the steadiest, to 2. Some models refuse or ignore it.",
    "0 最稳定，最高为 2。有些模型会拒绝或忽略它。",
  ],
  replyLimit: ["Reply limit", "回复上限"],
  replyLimitHint: ["In tokens. A model's reasoning counts towards it.", "以 token 计，模型的推理过程也计算在内。"],
} satisfies Translations;
