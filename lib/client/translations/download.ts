import type { Translations } from "../locale";

/** Rounded up, and more coarsely the longer it is, so that the figure does not flicker. */
function roughly(seconds: number, [second, minute, hour]: [string, string, string]): string {
  if (seconds <= 55) return `${Math.max(5, Math.ceil(seconds / 5) * 5)} ${second}`;
  return seconds <= 5400 ? `${Math.ceil(seconds / 60)} ${minute}` : `${Math.round(seconds / 3600)} ${hour}`;
}

/** While a model is fetched, and where it cannot be. */
export const downloadText = {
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
} satisfies Translations;
