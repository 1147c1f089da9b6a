import type { Translations } from "../locale";

export const replyText = {
  reasoning: ["Reasoning", "思考过程"],
  waiting: ["Waiting for the model…", "等待模型…"],
  download: [
    (model: string, done: string, total: string) => `Downloading ${model}: ${done} of ${total}`,
    (model: string, done: string, total: string) => `正在下载 ${model}：${done} / ${total}`,
  ],
  verify: [(model: string) => `Checking ${model}…`, (model: string) => `正在校验 ${model}…`],
  convert: [(model: string) => `Converting ${model}…`, (model: string) => `正在转换 ${model}…`],
  load: [(model: string) => `Loading ${model}…`, (model: string) => `正在加载 ${model}…`],
  queue: [(place: number) => `Number ${place} in the queue…`, (place: number) => `排队中，第 ${place} 位…`],
  reading: ["Reading the prompt…", "正在读提示词…"],
  readSoFar: [
    (read: string, total: string) => `Reading the prompt: ${read} of ${total} tokens`,
    (read: string, total: string) => `正在读提示词：${read} / ${total} 个 token`,
  ],
  summary: ["Summarising earlier rounds…", "正在总结更早的对话…"],
  retrying: [
    (seconds: number) => `The provider did not answer. Trying again in ${seconds} s…`,
    (seconds: number) => `服务商没有响应，${seconds} 秒后重试…`,
  ],
  stopped: ["Stopped.", "已停止。"],
  cut: ["This reply was cut off.", "这条回复被中断了。"],
  pageLeft: ["Its page was reloaded or closed before the end.", "回复结束前，页面被刷新或关闭了。"],
  goOn: ["Go on", "继续"],
  length: ["Hit the length limit. Settings can raise it.", "超出长度上限，可在设置中调高。"],
  content_filter: ["The provider's content filter ended this reply.", "服务商的内容过滤终止了这条回复。"],
  max_iterations: [
    "The model was still calling tools when it reached max_iterations in config.yaml. Write “go on” to let it continue.",
    "模型达到 config.yaml 的 max_iterations 上限时仍在调用工具。发送“继续”可让它接着做。",
  ],
  empty: ["The model wrote no answer.", "模型没有给出回答。"],
  why: ["Why this?", "为什么这样答？"],
  again: ["Again", "重新回答"],
  restore: ["Restore the shipped persona", "恢复自带的人设"],
  restored: ["The shipped persona is back.", "已恢复自带的人设。"],
  openSettings: ["Open settings", "打开设置"],
  usage: [
    (prompt: string, completion: string) => `${prompt} in · ${completion} out`,
    (prompt: string, completion: string) => `输入 ${prompt} · 输出 ${completion}`,
  ],
  estimated: ["estimated", "估算"],
  written: [
    (count: string) => `${count} ${/^≈?1$/.test(count) ? "token" : "tokens"}`,
    (count: string) => `${count} token`,
  ],
  readAndWrote: [
    (read: string, written: string) => `In tokens (word pieces), the model read ${read} and wrote ${written}`,
    (read: string, written: string) => `模型读了 ${read} 个 token（字词单位），写了 ${written} 个`,
  ],
  draft: ["unsaved draft", "未保存的草稿"],
  yours: [(name: string) => `${name} (yours)`, (name: string) => `${name}（你的）`],
  noPersona: ["No persona", "无人设"],
  assistant: ["assistant", "助手"],
  system: ["system", "系统"],
  user: ["user", "用户"],
  tool: ["tool", "工具"],
  templateAdds: [
    "No system message was sent, so the model's template adds its own:",
    "请求里没有系统消息，于是模型的模板自己加了一条：",
  ],
} satisfies Translations;
