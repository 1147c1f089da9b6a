import type { Translations } from "../locale";

/** What the chat page needs too. */
export const embeddedText = {
  download: ["Download", "下载"],
  notYet: [
    (model: string) => `${model} runs on this computer, with no key. Your first message downloads it.`,
    (model: string) => `${model} 在这台电脑上运行，无需密钥。发送第一条消息时会自动下载。`,
  ],
  downloading: [(model: string) => `Downloading ${model}`, (model: string) => `正在下载 ${model}`],
  verify: [(model: string) => `Checking ${model}`, (model: string) => `正在校验 ${model}`],
  convert: [(model: string) => `Converting ${model}`, (model: string) => `正在转换 ${model}`],
  load: [(model: string) => `Loading ${model}`, (model: string) => `正在加载 ${model}`],
  localFile: ["Use a local file", "使用本地文件"],
  useProvider: ["Use a provider", "使用服务商"],
  betterModel: ["Get a better model", "换用更好的模型"],
  tiny: [
    (model: string) =>
      `${model} is a tiny model: it takes on a name and a voice, but not rules, and writes English only.`,
    (model: string) => `${model} 是一个微型模型：能学会名字和语气，但不会遵守规则，而且只会英文。`,
  ],
  fallback: [(why: string) => `It stands in because: ${why}`, (why: string) => `改用它的原因：${why}`],
  dismiss: ["Dismiss this note", "不再显示此提示"],
} satisfies Translations;

export const embeddedSettingsText = {
  inUse: ["In use", "使用中"],
  embeddedTitle: ["Embedded models", "内置模型"],
  embeddedLead: [
    "They run on this computer, with no key, and work offline once downloaded.",
    "在这台电脑上运行，无需密钥，下载后可离线使用。",
  ],
  embeddedFixed: [
    "SOULSCOPE_EMBEDDED_MODEL names the embedded model. Unset it and restart to choose one here.",
    "内置模型已由 SOULSCOPE_EMBEDDED_MODEL 指定。取消该变量并重启后，才能在此选择。",
  ],
  roleDefault: ["English and Chinese; suits most computers", "支持中英文，适合大多数电脑"],
  roleBetter: ["Better answers; slower, and needs more memory", "回答更好，但更慢、更占内存"],
  roleTiny: ["Quick to get; English only, and ignores rules", "下载快；只会英文，不遵守规则"],
  downloaded: ["downloaded", "已下载"],
  use: ["Use", "使用"],
  downloadAndUse: ["Download and use", "下载并使用"],
  deleteModel: [(model: string) => `Delete ${model}`, (model: string) => `删除 ${model}`],
  deleteWarning: [
    "This removes the download from this computer. You can download it again.",
    "这会从本机删除已下载的文件，之后可以重新下载。",
  ],
  otherModel: ["Another GGUF model", "其他 GGUF 模型"],
  otherHint: [
    "A hub name, as owner/repository or owner/repository/file.gguf, or the path of a .gguf file on the computer that runs Soulscope.",
    "填写模型库名称（owner/repository 或 owner/repository/file.gguf），或运行 Soulscope 的电脑上某个 .gguf 文件的路径。",
  ],
  addAndUse: ["Add and use", "添加并使用"],
} satisfies Translations;
