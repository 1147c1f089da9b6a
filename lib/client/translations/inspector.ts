import { plural } from "../format";
import type { Translations } from "../locale";

export const inspectorText = {
  which: ["Request to inspect", "要查看的请求"],
  reply: [(turn: number) => `Reply ${turn}`, (turn: number) => `第 ${turn} 条回复`],
  otherBranch: ["A reply on another branch", "另一分支上的回复"],
  call: ["Model call", "模型调用"],
  callOf: [
    (call: number, calls: number) => `Call ${call} of ${calls}`,
    (call: number, calls: number) => `第 ${call} / ${calls} 次调用`,
  ],
  noRequest: ["No request is stored for this reply.", "这条回复没有已保存的请求。"],
  exact: ["counted by the model's tokenizer", "由模型的分词器计数"],
  estimate: ["estimated", "估算"],
  adjusted: ["Adjusted for this model", "为这个模型所做的调整"],
  rounds: ["Rounds", "轮次"],
  keptAndDropped: [
    (kept: number, dropped: number) => `${kept} kept · ${dropped} dropped`,
    (kept: number, dropped: number) => `保留 ${kept} · 丢弃 ${dropped}`,
  ],
  usage: ["Usage", "用量"],
  allCalls: ["Usage of all calls", "所有调用的用量"],
  cached: ["Cached", "缓存命中"],
  unknown: ["unknown", "未知"],
  notReported: ["unknown: the provider did not say", "未知：服务商没有报告"],
  shared: [(share: string) => `about ${share} shared`, (share: string) => `约 ${share} 相同`],
  cost: ["Cost", "费用"],
  noPrice: ["no prices entered", "尚未填写价格"],

  sections: ["Sections", "片段"],
  noSections: ["This request has no system message.", "这次请求没有系统消息。"],
  stable: ["Stable", "稳定"],
  changing: ["Changing", "变化"],
  turn: ["This turn only", "仅本轮"],
  pinned: ["Turns that are never dropped", "不会被丢弃的对话"],

  changes: ["Since the previous request", "与上一次请求相比"],
  first: ["There is no earlier request to compare with.", "没有更早的请求可供比较。"],
  identical: ["The messages are the same.", "消息完全相同。"],
  appended: ["The whole previous request is repeated, and the rest is new.", "上一次请求被完整重复，其后是新内容。"],
  setup: ["The model or its tools changed, so no prefix is shared.", "模型或工具变了，因此没有相同的前缀。"],
  endsInSection: [
    (title: string) => `The shared prefix ends in “${title}”.`,
    (title: string) => `相同前缀止于“${title}”。`,
  ],
  endsInMessage: [
    (position: number) => `The shared prefix ends at message ${position}.`,
    (position: number) => `相同前缀止于第 ${position} 条消息。`,
  ],
  prefixEnds: ["prefix ends", "前缀到此为止"],
  added: [(names: string) => `Added: ${names}`, (names: string) => `新增：${names}`],
  removed: [(names: string) => `No longer sent: ${names}`, (names: string) => `不再发送：${names}`],
  edited: [(names: string) => `Changed: ${names}`, (names: string) => `有改动：${names}`],
  messageCount: [(count: number) => plural(count, "message"), (count: number) => `${count} 条消息`],

  messages: ["Messages", "消息"],
  tools: ["Tools", "工具"],
  body: ["Exact body", "完整请求体"],
  copyJson: ["Copy JSON", "复制 JSON"],
  copyAs: [(language: string) => `Copy as ${language}`, (language: string) => `复制为 ${language}`],
  keyFrom: [
    (name: string) => `The copied code reads the key from ${name}.`,
    (name: string) => `复制的代码从环境变量 ${name} 读取密钥。`,
  ],
  privateAddress: [
    (name: string) => `The embedded model's address is private, so set ${name} to a server of your own.`,
    (name: string) => `内置模型的地址不对外公开，请把 ${name} 设为你自己的服务器。`,
  ],

  chart: ["Tokens per turn", "每轮的 token"],
  noTurns: ["The chart begins with the first reply.", "有了第一条回复后，这里会显示图表。"],
  asTable: ["Show as a table", "以表格显示"],
  turnColumn: ["Reply", "回复"],
  input: ["Input", "输入"],
  output: ["Output", "输出"],
  peak: [(count: string) => `highest ${count}`, (count: string) => `最高 ${count}`],

  prices: ["Prices and cost", "价格与费用"],
  perMillion: [
    (model: string) => `Per million tokens of ${model}. Kept in this browser.`,
    (model: string) => `${model} 每百万 token 的价格，保存在此浏览器中。`,
  ],
  cachedInput: ["Cached input", "缓存命中的输入"],
  currency: ["Currency", "货币"],
  badRate: ["Enter a number, such as 0.28.", "请输入数字，例如 0.28。"],
  chatCost: [
    (cost: string) => `This chat, with all its branches: ${cost}`,
    (cost: string) => `本对话（含所有分支）：${cost}`,
  ],
  unpriced: [
    (count: number) => `Replies left out, since their model has no input or output price: ${count}`,
    (count: number) => `有 ${count} 条回复未计入，因为其模型缺少输入或输出价格。`,
  ],
} satisfies Translations;
