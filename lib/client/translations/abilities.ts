import type { Translations } from "../locale";

export const personaTabsText = {
  label: ["Personas and what they have", "人设及其能力"],
  personas: ["Personas", "人设"],
  abilities: ["Skills and teams", "技能与团队"],
  memories: ["Memories", "记忆"],
  trash: ["Trash", "回收站"],
} satisfies Translations;

export const abilitiesText = {
  lead: [
    "Files in your workspace. One that is switched off is hidden from every persona.",
    "它们是工作区中的文件。关闭后，所有人设都看不到。",
  ],
  skills: ["Skills", "技能"],
  skillsLead: [
    "Instructions for one kind of task. Start a message with /NAME, or list them under “skills” in a persona.",
    "针对某类任务的指示。在消息开头输入 /名称，或在人设的“skills”中列出。",
  ],
  skillsEmpty: [
    "None yet. Add skills/NAME/SKILL.md to the workspace.",
    "还没有技能。请在工作区添加 skills/名称/SKILL.md。",
  ],
  teams: ["Teams", "团队"],
  teamsLead: [
    "Several personas that work on one question. Mention @NAME in a message, or list them under “teams” in a persona.",
    "由几个人设合作回答一个问题。在消息中写 @名称，或在人设的“teams”中列出。",
  ],
  teamsEmpty: ["None yet. Add teams/NAME.yaml to the workspace.", "还没有团队。请在工作区添加 teams/名称.yaml。"],
  always: ["Always in the prompt", "始终在提示词中"],
  "on-demand": ["Loaded on demand", "按需加载"],
  manual: ["Only when typed", "仅手动调用"],
  pipeline: ["One after another", "依次进行"],
  council: ["All at once", "同时作答"],
  graph: ["Some wait for others", "部分成员等待他人"],
  members: [(names: string[]) => `Members: ${names.join(", ")}`, (names: string[]) => `成员：${names.join("、")}`],
} satisfies Translations;
