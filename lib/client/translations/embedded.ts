import type { Translations } from "../locale";

/** What the chat page needs too. */
export const embeddedText = {
  download: ["Download", "下载"],
  notYet: [
    (model: string) => `${model} runs on this computer, with no key. Your first message downloads it.`,
    (model: string) => `${model} 在这台电脑上运行，无需密钥。发送第一条消息时会自动下载。`,
  ],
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
