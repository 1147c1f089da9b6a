import type { Translations } from "../locale";

export const guardsText = {
  enforce: ["Enforce", "强制执行"],
  title: ["Enforce a rule", "强制执行规则"],
  edit: ["Edit guard", "编辑守卫"],
  enforced: ["Enforced by a guard", "已由守卫强制执行"],
  lead: [
    "A guard checks every reply before anyone sees it. One that fails is held back, and the model is asked once more. If that fails too, your sentence is sent. Guarded replies do not stream.",
    "守卫会在任何人看到回复之前先检查它。没通过的回复会被拦下，并让模型重答一次；再没通过，就改发你写的话。有守卫时，回复不会逐字显示。",
  ],
  rule: ["Rule", "规则"],
  notInText: [(rule: string) => `No longer in the text: ${rule}`, (rule: string) => `文本里已没有：${rule}`],
  checks: ["Checks to enforce", "要强制执行的检查项"],
  narrow: [
    "May suit only its own test's question, yet would meet every reply.",
    "可能只适合它自己的问题，却会检查每条回复。",
  ],
  allNarrow: [
    "For a check that suits any reply, add a yes-or-no question for the judge to this rule's tests, and check again.",
    "想要适用于任何回复的检查项，可以在这条规则的测试里加一个交给评判模型的是非题，再重新检查。",
  ],
  judged: [
    "The model that answers judges it, with one more call for each reply. It can be wrong.",
    "由作答的模型来评判，每条回复多一次调用，而且可能判错。",
  ],
  noChecks: ["This rule has no checks yet. Propose tests for it first.", "这条规则还没有检查项。请先为它生成测试。"],
  wouldHold: [
    (held: number, all: number) =>
      `Would hold ${held} of ${all} ${all === 1 ? "reply" : "replies"} from the last check`,
    (held: number, all: number) => `上次检查的 ${all} 条回复中，会拦下 ${held} 条`,
  ],
  unknown: [
    (count: number) => `Not known for ${count} more, which were not judged on this or were stopped early.`,
    (count: number) => `另有 ${count} 条无法判断：它们没有经过这项评判，或者被提前停止了。`,
  ],
  instead: ["Your sentence", "你写的话"],
  insteadHint: [
    "Sent as it is, and marked as yours, when both replies fail.",
    "两次回复都没通过时原样发出，并标明是你写的。",
  ],
  put: ["Put in the draft", "放入草稿"],
  remove: ["Remove guard", "移除守卫"],
  added: ["The guard is in the draft. Save to keep it.", "守卫已放入草稿，保存后才会保留。"],
  removed: ["The guard was removed from the draft.", "已从草稿中移除守卫。"],
  tickOne: ["Tick at least one check.", "请至少勾选一个检查项。"],
  writeOne: ["Write the sentence to send instead.", "请写下要改发的话。"],
  overLimit: [
    (guards: number, checks: number, judged: number, patterns: number) =>
      `A persona takes ${guards} guards, with ${checks} checks in all, ${judged} of them judged, and ${patterns} characters of regular expressions. Tick fewer, or remove another guard.`,
    (guards: number, checks: number, judged: number, patterns: number) =>
      `一个人设最多有 ${guards} 个守卫，共 ${checks} 个检查项，其中 ${judged} 个由模型评判，正则共 ${patterns} 个字符。请少选几项，或移除别的守卫。`,
  ],
  cannotEdit: [
    "The settings block could not be changed safely. Mend it in the text, and try again.",
    "无法安全地修改设置区。请先在文本里改正，再试一次。",
  ],
  count: [
    (count: number) => `${count} ${count === 1 ? "guard" : "guards"} · replies do not stream`,
    (count: number) => `${count} 个守卫 · 回复不会逐字显示`,
  ],
  stray: [
    (rule: string) =>
      `A guard enforces “${rule}”, which was reworded, deleted or switched off. It still holds replies back.`,
    (rule: string) => `有个守卫在强制执行“${rule}”，但这条规则已被改写、删除或关闭。它仍会拦下回复。`,
  ],
} satisfies Translations;
