import type { Translations } from "../locale";

/** Rounded up, and more coarsely the longer it is, so that the figure does not flicker. */
function roughly(seconds: number, [second, minute, hour]: [string, string, string]): string {
  if (seconds <= 55) return `${Math.max(5, Math.ceil(seconds / 5) * 5)} ${second}`;
  return seconds <= 5400 ? `${Math.ceil(seconds / 60)} ${minute}` : `${Math.round(seconds / 3600)} ${hour}`;
}

/** What the chat page needs too. */
export const embeddedText = {
  download: ["Download", "下载"],
  notYet: [
    (model: string) => `${model} runs on this computer, with no key. Your first message downloads it.`,
    (model: string) => `${model} 在这台电脑上运行，无需密钥。发送第一条消息时会自动下载。`,
  ],
  downloading: [(model: string) => `Downloading ${model}`, (model: string) => `正在下载 ${model}`],
  timeLeft: [
    (seconds: number) => `about ${roughly(seconds, ["s", "min", "h"])} left`,
    (seconds: number) => `还需约 ${roughly(seconds, ["秒", "分钟", "小时"])}`,
  ],
  answerNow: ["Answer now with the tiny model", "先用微型模型回答"],
  answerNowHint: [
    "It is quick to get, but follows no rules. This download goes on.",
    "它下载快，但不会遵守规则。当前下载会继续。",
  ],
  answering: [
    (model: string) => `The tiny model answers until ${model} is ready.`,
    (model: string) => `在 ${model} 就绪之前，由微型模型回答。`,
  ],
  mirror: ["Download mirror", "下载镜像"],
  mirrorHint: [
    "The address of a Hugging Face mirror. Leave it empty to use Hugging Face itself.",
    "Hugging Face 镜像站的地址。留空则直接从 Hugging Face 下载。",
  ],
  mirrorFixed: [
    "HF_ENDPOINT names the download mirror. Change it there, and restart.",
    "下载镜像已由 HF_ENDPOINT 指定。如需更改，请修改该变量并重启。",
  ],
  saveMirror: ["Save mirror", "保存镜像"],
  saveAndRetry: ["Save and retry", "保存并重试"],
  mirrorSaved: ["Saved", "已保存"],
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
  englishOnly: [
    (model: string) => `${model} follows a persona, but writes English only.`,
    (model: string) => `${model} 能遵循人设，但只会英文。`,
  ],
  offer: [
    (tiny: string, better: string) => `${tiny} follows no rules. ${better} does show what a persona changes.`,
    (tiny: string, better: string) => `${tiny} 不会遵守规则，而 ${better} 能体现人设的作用。`,
  ],
  get: [(model: string) => `Switch to ${model}`, (model: string) => `换用 ${model}`],
  standsIn: ["It stands in for the default, and Settings says why.", "它代替了默认模型，原因见“设置”。"],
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
  roleFallback: ["English only; for when the default cannot be had", "只会英文；无法获取默认模型时使用"],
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
    "GGUF is the file format of local models. Give a Hugging Face name, as owner/repository or owner/repository/file.gguf, or the path of a .gguf file on the computer that runs Soulscope.",
    "GGUF 是本地模型的文件格式。填写 Hugging Face 上的名称（owner/repository 或 owner/repository/file.gguf），或运行 Soulscope 的电脑上某个 .gguf 文件的路径。",
  ],
  promptCache: ["Prompts already read", "已读过的提示词"],
  cacheSize: [
    (used: string, most: string) => `${used} of at most ${most}`,
    (used: string, most: string) => `${used}，上限 ${most}`,
  ],
  cacheHint: [
    "Kept in the data folder, so that a persona or a chat is not read twice. Deleting a chat or a class deletes its part.",
    "保存在数据文件夹中，人设和对话就不必重读。删除对话或课堂时，相应部分也会删除。",
  ],
  clearCache: ["Clear", "清除"],
  addAndUse: ["Add and use", "添加并使用"],
} satisfies Translations;
