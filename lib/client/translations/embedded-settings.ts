import type { Translations } from "../locale";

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
