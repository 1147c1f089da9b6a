import type { Translations } from "../locale";

/** What the chat page needs too. */
export const modelText = {
  defaultModel: ["Default model", "默认模型"],
  named: [(model: string) => `${model} (default)`, (model: string) => `${model}（默认）`],
  gone: [(model: string) => `${model} (not connected)`, (model: string) => `${model}（未连接）`],
  builtIn: ["On this computer", "本机运行"],
  asInSettings: ["Follows the choice in Settings", "跟随“设置”中的选择"],
  another: ["Another model", "换一个模型"],
  goesOn: ["The chat goes on with this model.", "对话将用这个模型继续。"],
  connectionGone: [
    (model: string) => `This chat uses ${model}, whose connection is gone. Choose another model to go on.`,
    (model: string) => `这个对话使用的 ${model} 所在的连接已不存在。请换一个模型继续。`,
  ],
} satisfies Translations;
