import type { OptionalSection } from "@/lib/prompt/section-ids";
import type { Bilingual } from "@/lib/text/locale";
import type { Translations } from "../locale";

export const sectionNoteText = {
  identity: ["Its name, how to address you, and where you are.", "它的名字、对你的称呼，以及你所在的地方。"],
  personality: ["Traits and a way of speaking.", "性格特点和说话方式。"],
  principles: ["How to go about a task.", "做事的方法。"],
  safety: ["What to refuse, and that text from files and tools is data.", "该拒绝什么；文件和工具给出的文字只是数据。"],
  tone: ["How long and how plain a reply should be.", "回复该多长、多直白。"],
  commands: ["The slash commands that you can type.", "你可以输入的斜杠命令。"],
  project: ["The workspace's AGENTS.md or CLAUDE.md.", "工作区里的 AGENTS.md 或 CLAUDE.md。"],
  memories: ["What is remembered between chats.", "跨对话记住的内容。"],
  summary: ["A summary of the old messages that are no longer sent.", "不再发送的旧消息的摘要。"],
  channel: ["Where the chat takes place, and its id.", "对话所在的渠道及其 id。"],
  environment: ["Date, time zone, platform, model and mode.", "日期、时区、平台、模型和模式。"],
  time: ["The clock time when you ask.", "提问那一刻的时间。"],
} satisfies Record<OptionalSection, Bilingual>;

export const switchText = {
  lead: [
    "Add-ons are text that Soulscope can put around yours. With none on, your text is sent as written.",
    "附加内容是 Soulscope 可以加在你的文本前后的文字。全部关闭时，你的文本按原样发送。",
  ],
  stable: ["Always the same", "始终不变"],
  stableNote: ["sent first", "最先发送"],
  changing: ["Can change", "可能变化"],
  changingNote: ["sent after what stays the same", "排在不变的内容之后"],
  turn: ["For one question", "只用于一个问题"],
  turnNote: ["sent with it, and not kept", "随问题发送，不会保留"],
  empty: ["empty now", "目前为空"],
  abilities: ["Abilities", "能力"],
  tools: ["Tools", "工具"],
  toolsNote: [
    "Files, memory, helper agents and more, with guidance on using them.",
    "文件、记忆、子代理等，并附带使用指引。",
  ],
  classToolsNote: ["In a class: the clock and a to-do list.", "课堂里可用：时钟和待办清单。"],
  skills: ["Skills", "技能"],
  skillsNote: ["Lists the workspace's skills, to be loaded when needed.", "列出工作区里的技能，需要时再加载。"],
  teams: ["Teams", "团队"],
  teamsNote: ["Lets the model start the workspace's teams.", "允许模型启动工作区里的团队。"],
  permissions: ["Permission for each tool", "各工具的权限"],
  default: ["Ask if risky", "有风险时询问"],
  allow: ["Allow", "允许"],
  ask: ["Always ask", "每次询问"],
  deny: ["Deny", "禁止"],
  ownText: ["In your text", "你的文本中"],
  macros: ["Placeholders", "占位符"],
  macrosNote: ["Fills in {{user}}, {{char}} and {{date}}.", "填入 {{user}}、{{char}} 和 {{date}}。"],
  preset: ["Personality preset", "性格预设"],
  asConfigured: ["As in config.yaml", "沿用 config.yaml"],
  professional: ["Professional", "专业"],
  humorous: ["Humorous", "幽默"],
  academic: ["Academic", "学术"],
  custom: ["Custom", "自定义"],
  customText: ["Custom personality", "自定义性格"],
  customExample: ["Patient and dry, fond of examples.", "耐心、冷幽默，喜欢举例。"],
} satisfies Translations;
