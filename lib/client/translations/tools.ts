import type { Translations } from "../locale";

export const toolText = {
  ok: ["done", "完成"],
  error: ["failed", "失败"],
  denied: ["denied", "已禁止"],
  refused: ["refused", "已拒绝"],
  running: ["running…", "进行中…"],
  waiting: ["waiting", "等待中"],
  done: ["done", "完成"],
  failed: ["failed", "失败"],
  blocked: ["blocked by a failure", "因上游失败而跳过"],
  unfinished: ["no result", "没有结果"],
  interrupted: ["approved, then interrupted", "已批准，随后中断"],
  mayHaveRun: [
    "No result came back. It may have run, in whole or in part, and is not run again unless you approve it again.",
    "没有收到结果。它可能已全部或部分执行；除非你再次批准，否则不会重新执行。",
  ],
  overwrites: [
    (path: string) => `This overwrites ${path}. Its present text will be lost.`,
    (path: string) => `这会覆盖 ${path}，文件现有的内容将丢失。`,
  ],
  asks: ["needs your approval", "需要你批准"],
  arguments: ["Arguments", "参数"],
  noArguments: ["none", "无"],
  result: ["Result", "结果"],
  approve: ["Approve", "批准"],
  refuse: ["Refuse", "拒绝"],
  approvalHint: ["Approving runs this call once, with exactly these arguments.", "批准后只会按这些参数执行这一次。"],
  subAgent: ["sub-agent", "子代理"],
  plan: ["Plan", "计划"],
  toDo: ["To do", "待办"],
  used: [
    (tool: string, status: string) => `${tool}: ${status}`,
    (tool: string, status: string) => `${tool}：${status}`,
  ],
} satisfies Translations;
