import type { Translations } from "../locale";

/** Names of the parts that are not a persona's own headings, by section id. */
export const sectionText = {
  identity: ["Identity", "身份"],
  personality: ["Personality", "性格"],
  principles: ["Working principles", "工作原则"],
  safety: ["Safety rules", "安全规则"],
  tone: ["Tone and brevity", "语气与篇幅"],
  commands: ["Commands", "命令"],
  tools: ["Using tools", "工具使用"],
  skills: ["Skills", "技能"],
  teams: ["Teams", "团队"],
  "memory-guidance": ["Memory guidance", "记忆指引"],
  boundary: ["Dividing line", "分界线"],
  project: ["Project rules", "项目规则"],
  memories: ["Memories", "记忆"],
  summary: ["Chat summary", "对话摘要"],
  channel: ["Channel and chat id", "渠道与对话 id"],
  environment: ["Environment", "环境"],
  caller: ["Caller's system message", "调用方的系统消息"],
  greeting: ["Greeting", "开场白"],
  examples: ["Example exchanges", "示例对话"],
  time: ["Time of day", "当前时间"],
  "team-outputs": ["Team outputs", "团队产出"],
  "standing-reminder": ["Standing reminder", "常驻提醒"],
  reminder: ["Reminder", "提醒"],
  lore: ["Lorebook", "世界书"],
  samples: ["Sample lines", "台词示例"],
  "character-note": ["Character's note", "角色备注"],
  "post-history": ["Post-history instructions", "历史后指令"],
  opening: ["Opening text", "开头文字"],
} satisfies Translations;

export function sectionTitle({ id, title }: { id: string; title: string }, names: Record<string, string>): string {
  if (id.startsWith("persona:")) return title || names.opening || id;
  // Such as "Lorebook · The inn", and "Greeting · 2/3".
  return [names[id.split(":")[0] ?? ""], title].filter(Boolean).join(" · ") || id;
}
