import type { Translations } from "../locale";

export const settingsText = {
  title: ["Settings", "设置"],
  lead: ["Choose the model that answers, and how it replies.", "选择由哪个模型回答，以及回答的方式。"],
  inUse: ["In use", "使用中"],
  onThisComputer: ["on this computer", "本机运行"],
  context: [(size: string) => `context of ${size} tokens`, (size: string) => `上下文 ${size} token`],
  overridden: [
    (names: string) =>
      `The environment chooses the model (${names}), and wins over this page. Unset these and restart to use the choice made here. Every connection that you save appears in the model picker.`,
    (names: string) =>
      `模型由环境变量（${names}）指定，优先于本页设置。取消这些变量并重启后，本页的选择才会生效。在此保存的每个连接都会出现在模型选择器中。`,
  ],

  providerTitle: ["Connections", "连接"],
  providerLead: [
    "Any server that speaks OpenAI's protocol, hosted or local. Each one's models appear in the model picker.",
    "任何兼容 OpenAI 协议的服务，云端或本地均可。每个连接的模型都会出现在模型选择器中。",
  ],
  add: ["Add a connection", "添加连接"],
  edit: [(name: string) => `Edit ${name}`, (name: string) => `编辑 ${name}`],
  remove: [(name: string) => `Remove ${name}`, (name: string) => `移除 ${name}`],
  removeWarning: [
    "Its key and its model list are deleted. Chats that use it are kept, and will ask for another model.",
    "它的密钥和模型列表会被删除。使用它的对话会保留，并提示你换一个模型。",
  ],
  use: ["Use", "使用"],
  useNamed: [(name: string) => `Use ${name}`, (name: string) => `使用 ${name}`],
  connectionId: [(id: string) => `“${id}” in files and the API`, (id: string) => `在文件和 API 中写作“${id}”`],
  setBy: [(names: string) => `Set by ${names}`, (names: string) => `由 ${names} 设置`],
  allModels: ["All the models that it lists", "服务列出的所有模型"],
  preset: ["Service", "服务"],
  custom: ["Custom", "自定义"],
  name: ["Name", "名称"],
  optional: ["Optional", "可不填"],
  regions: [
    (others: string) => `A key works in one region only. Other addresses: ${others}`,
    (others: string) => `密钥只在所属地区有效。其他地址：${others}`,
  ],
  ownAddress: [
    (example: string) => `Your own resource's address, in the form ${example}`,
    (example: string) => `你自己的资源地址，形如 ${example}`,
  ],
  baseUrl: ["Base URL", "接口地址"],
  apiKey: ["API key", "API 密钥"],
  keyStored: ["Saved. Type to replace it.", "已保存，输入即可替换。"],
  keyHint: [
    "It stays on the server, and goes only to this base URL.",
    "密钥只保存在服务器上，且只会发往这个接口地址。",
  ],
  keyLeftBehind: [
    "The saved key belongs to the old base URL. Enter a key again for this one.",
    "已保存的密钥只属于原来的接口地址。请为新地址重新输入密钥。",
  ],
  model: ["Model", "模型"],
  modelAt: [(place: number) => `Model ${place}`, (place: number) => `模型 ${place}`],
  contextSizeAt: [(place: number) => `Context size ${place}`, (place: number) => `上下文长度 ${place}`],
  addModel: ["Add a model", "添加模型"],
  removeModel: [(place: number) => `Remove model ${place}`, (place: number) => `移除模型 ${place}`],
  deployment: ["Your deployment's name", "部署名称"],
  firstListed: ["The first that the server lists", "服务列出的第一个模型"],
  listModels: ["List models", "列出模型"],
  listed: ["The provider's models", "服务商的模型"],
  pickListed: [
    (count: number, place: number) => `Choose model ${place} from the ${count} listed`,
    (count: number, place: number) => `从列出的 ${count} 个中选择模型 ${place}`,
  ],
  noneListed: [
    "The server lists no models. Load one there, or type its name.",
    "该服务没有列出模型。请先加载一个，或直接填写名称。",
  ],
  contextSize: ["Context size", "上下文长度"],
  modelsHint: [
    "The first model is the connection's default. Context size is how much it can read at once, in tokens (pieces of words). Older rounds are left out to fit.",
    "第一个模型是这个连接的默认模型。上下文长度是它一次能读多少内容，以 token（词的片段）计，超出时会略去较早的轮次。",
  ],
  ollamaHint: [
    "Ollama's size is found when a model loads. Only a smaller one counts here; OLLAMA_CONTEXT_LENGTH raises it.",
    "Ollama 的上下文长度会在加载模型时自动获取。这里只能调小；要调大请设置 OLLAMA_CONTEXT_LENGTH。",
  ],
  automatic: ["Automatic", "自动"],
  saveOnly: ["Save connection", "保存连接"],
  saveAndUse: ["Save and use", "保存并使用"],
  saved: ["Saved.", "已保存。"],
  test: ["Test connection", "测试连接"],
  testing: ["Testing…", "测试中…"],
  tested: [
    (model: string, ms: number) => `Connected: ${model} began to answer in ${ms} ms.`,
    (model: string, ms: number) => `连接成功：${model} 在 ${ms} 毫秒内开始回答。`,
  ],
  savedConnection: ["Saved. Its models are in the model picker.", "已保存。它的模型已出现在模型选择器中。"],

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
  replyLimit: ["Length limit", "长度上限"],
  replyLimitHint: ["In tokens. A model's reasoning counts towards it.", "以 token 计，模型的推理过程也计算在内。"],
} satisfies Translations;
