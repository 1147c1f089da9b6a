import type { Translations } from "../locale";

export const markdownText = {
  code: ["Code", "代码"],
  table: ["Table", "表格"],
  formula: ["Formula", "公式"],
  image: ["Image", "图片"],
  done: ["Done", "已完成"],
  notDone: ["Not done", "未完成"],
  details: ["Details", "详情"],
  footnotes: ["Footnotes", "脚注"],
  footnote: [(number: number) => `Footnote ${number}`, (number: number) => `脚注 ${number}`],
  backFrom: [(number: number) => `Back from footnote ${number}`, (number: number) => `从脚注 ${number} 返回正文`],
  diagram: ["Diagram", "图表"],
  diagramOf: [(labels: string) => `Diagram: ${labels}`, (labels: string) => `图表：${labels}`],
  source: ["Source", "源码"],
  fit: ["Fit to width", "适应宽度"],
  diagramSyntax: [
    (line: number, cause: string) => `This diagram cannot be drawn. Line ${line}: ${cause}`,
    (line: number, cause: string) => `无法绘制这张图。第 ${line} 行：${cause}`,
  ],
  diagramKind: [
    "This diagram cannot be drawn. Its first line names no kind that Mermaid knows, such as flowchart.",
    "无法绘制这张图。第一行不是 Mermaid 认识的图表类型（如 flowchart）。",
  ],
  diagramLarge: [
    (length: string, nodes: number, edges: number) =>
      `This diagram is too large to draw. The limits are ${length} characters, ${nodes} nodes and ${edges} links. Ask for it in parts.`,
    (length: string, nodes: number, edges: number) =>
      `这张图太大，无法绘制。上限为 ${length} 个字符、${nodes} 个节点和 ${edges} 条连线。可以让模型分成几张来画。`,
  ],
  diagramSlow: [
    (seconds: number) => `This diagram was not drawn within ${seconds} seconds. Ask for it in parts.`,
    (seconds: number) => `这张图在 ${seconds} 秒内没有画完。可以让模型分成几张来画。`,
  ],
  diagramUnloaded: [
    "The code that draws diagrams could not be loaded from the Soulscope server.",
    "无法从 Soulscope 服务器加载绘图代码。",
  ],
  drawAgain: ["Try again", "重试"],
  preview: ["Preview", "预览"],
  previewShown: [
    "This preview has no network, so anything that it loads from elsewhere is missing.",
    "预览不能联网，因此不会显示需要从别处加载的内容。",
  ],
  scriptsOff: [
    "Its scripts are not run, because this browser cannot keep a script wholly off the network.",
    "没有运行其中的脚本，因为这个浏览器无法完全阻止脚本联网。",
  ],
  scriptsOn: [
    "Its scripts are running, and could send out what you type here. They cannot reach your chats.",
    "脚本正在运行，可能把你在这里输入的内容发出去，但读不到你的对话。",
  ],
  runScripts: ["Run them anyway", "仍然运行"],
  stopScripts: ["Stop them", "停止运行"],
  previewLeft: [
    "The page tried to go to another address, so its preview was closed.",
    "页面试图跳转到其他地址，预览已关闭。",
  ],
  previewUnloaded: [
    "The preview could not be loaded from the Soulscope server. Check that it is running, and press Preview again.",
    "无法从 Soulscope 服务器加载预览。请确认服务器正在运行，再按一次“预览”。",
  ],
  tooComplex: [
    "This part is too long or too complex to format, so it is shown as plain text.",
    "这部分内容过长或过于复杂，已按纯文本显示。",
  ],
} satisfies Translations;
