import { plural } from "../format";
import type { Translations } from "../locale";

export const rulesText = {
  rules: ["Rules", "规则"],
  check: ["Check", "检查"],
  checkHint: ["Ask the model, and see which rule breaks", "向模型提问，看看哪条规则没守住"],
  invitation: ["Does it keep its rules?", "它守得住这些规则吗？"],
  checkAgain: ["Check again", "重新检查"],
  stop: ["Stop", "停止"],
  start: ["Start", "开始"],
  startAgain: ["Search again", "重新寻找"],
  staleText: ["The text has changed since this check.", "这次检查之后，文本改动过。"],
  staleModel: [
    (model: string) => `This check was made on ${model}, which is not the model now.`,
    (model: string) => `这次检查用的是 ${model}，不是现在的模型。`,
  ],
  staleTests: ["The test set has changed since this check.", "这次检查之后，测试集改动过。"],
  stale: ["Out of date", "已过时"],
  calls: [
    (done: number, total: number) => `${done} of at most ${total} calls`,
    (done: number, total: number) => `已调用 ${done} 次，最多 ${total} 次`,
  ],
  since: [
    (count: number) => `Since the last check of another text or model, on ${plural(count, "test")}`,
    (count: number) => `与上一次不同文本或模型的检查相比，共 ${count} 个测试`,
  ],
  otherModel: [(model: string) => `That check was made on ${model}.`, (model: string) => `那次检查用的是 ${model}。`],
  whatChanged: ["What changed in the persona", "人设的改动"],
  before: ["Before", "之前"],
  after: ["After", "之后"],
  more: [
    (count: number) => `${count} more are in the run's export.`,
    (count: number) => `另有 ${count} 条，见运行的导出文件。`,
  ],
  waiting: ["waiting", "等待中"],
  without: ["Replies without this rule", "去掉这条规则后的回复"],
  describes: [
    "A line that only describes gets no test by itself. To test it, press “This is wrong” under a reply that goes against it, or add a test that names it.",
    "只作描述的句子不会自动得到测试。想测试它，可以在违背它的回复下点“这不对”，或添加一个对应它的测试。",
  ],
  agree: ["Agree", "同意"],
  disagree: ["Disagree", "不同意"],
  reverse: ["Change my verdict", "更改我的判断"],
  agreement: [
    (judge: string, agreed: number, given: number) =>
      `The judge, ${judge}, has agreed with you ${agreed} of ${plural(given, "time")}.`,
    (judge: string, agreed: number, given: number) => `评判模型 ${judge} 在 ${given} 次中有 ${agreed} 次与你一致。`,
  ],
  noAgreement: [
    (judge: string) =>
      `Some checks are judged by ${judge}, which can be wrong. Agree or disagree beside its verdicts, and it learns from them.`,
    (judge: string) => `有些检查由 ${judge} 评判，它可能判错。在评判旁选择同意或不同意，它会据此调整。`,
  ],
  onSave: ["Check on save", "保存时检查"],
  editTests: ["Edit tests", "编辑测试"],
  propose: ["Propose tests", "生成测试"],
  proposeHint: ["For every rule that has none, then check", "为每条还没有测试的规则生成，然后检查"],
  inLab: ["Open in the Lab", "在实验室中打开"],
  fix: ["Fix", "修复"],
  fixTitle: ["Fix a rule", "修复规则"],
  fixLead: [
    "It tries small edits on half of this rule's tests, and proves the best one on the other half and on every other rule. Nothing changes until you accept.",
    "它会在这条规则的一半测试上尝试几种小改动，再用另一半测试和其他所有规则验证最好的一种。你接受之前，什么都不会改变。",
  ],
  budget: ["Most calls to make", "最多调用次数"],
  accept: ["Accept", "接受"],
  accepted: ["The edit is in your draft. Check again, then save.", "改动已放进草稿。请重新检查，然后保存。"],
  clash: [
    "You have edited the same lines since this run, so nothing was changed. Run it again on the text as it is now.",
    "这次运行之后，你改动过同样的几行，所以什么都没有改。请用现在的文本再运行一次。",
  ],
  cost: [
    (before: number, after: number) => `Each request grows from ${before} to ${after} tokens.`,
    (before: number, after: number) => `每次请求从 ${before} 个 token 增加到 ${after} 个。`,
  ],
  sameCost: ["It adds no tokens.", "不增加 token。"],
  others: ["The other rules: replies that pass", "其他规则：通过的回复数"],
  untestedOthers: [
    (count: number) => `What it does to ${plural(count, "rule")} with no tests is not known.`,
    (count: number) => `另有 ${count} 条规则没有测试，对它们的影响未知。`,
  ],
  otherTests: ["Tests that name no rule", "不对应规则的测试"],
  unseen: [
    (count: number) => `Replies to the ${plural(count, "test")} that the search never saw`,
    (count: number) => `搜索从未见过的 ${count} 个测试的回复`,
  ],
  tried: ["Edits tried: replies that pass, on the searched tests", "尝试过的改动：在搜索用的测试上通过的回复数"],
  harms: [(rule: string) => `It harms: ${rule}`, (rule: string) => `它会弄坏：${rule}`],
  shorten: ["Shorten", "精简"],
  shortenLead: [
    "It takes out the rules that hold without being there, one at a time, and checks the rest again. Nothing changes until you accept.",
    "它会把去掉也能守住的规则逐条拿掉，再重新检查其余部分。你接受之前，什么都不会改变。",
  ],
  choose: [
    "Tick each cut that you agree with. Easy tests can make a needed rule look unneeded.",
    "请勾选你同意删去的每一条。测试太简单时，必要的规则也会显得多余。",
  ],
  cut: [
    (count: number, tokens: number) => (count > 0 ? `Cut ${plural(count, "rule")}, ${plural(tokens, "token")}` : "Cut"),
    (count: number, tokens: number) => (count > 0 ? `删去 ${count} 条，${tokens} 个 token` : "删去"),
  ],
  allCuts: ["With every cut made", "全部删去后的改动"],
  kept: ["Kept, though each holds without itself", "单独去掉也能守住，但仍然保留"],
  neededFor: [
    (rule: string) => `With the other cuts, this failed: ${rule}`,
    (rule: string) => `连同其他删减一起去掉后，这一条未通过：${rule}`,
  ],
  unproven: ["It could not be tried to the end.", "没能验证完。"],
  untested: ["Not tested, and left alone", "未测试，保持原样"],
  whichRule: ["Which rule does this reply break?", "这条回复违反了哪条规则？"],
  newRule: ["A new rule, in your own words", "一条新规则，用你自己的话写"],
  newRuleExample: ["Never promise a delivery date.", "不要承诺送达日期。"],
  makeTest: ["Make a test", "生成测试"],
  making: ["Trying the test on this reply…", "正在用这条回复验证测试…"],
  failsBy: [
    (suite: string) => `The new test fails on this reply, as it should. It is in the test set “${suite}”.`,
    (suite: string) => `新测试在这条回复上未通过，正该如此。它已加入测试集“${suite}”。`,
  ],
  byJudge: ["The judge found the fault by itself.", "评判模型自己就发现了问题。"],
  byExample: [
    "It fails on your word: the judge did not find the fault by itself. This reply is now one of its examples.",
    "它是按你的判断算作未通过的：评判模型自己没有发现问题。这条回复已成为它的示例。",
  ],
  ruleAdded: ["The rule is in the persona's draft, unsaved.", "这条规则已放进人设的草稿，尚未保存。"],
} satisfies Translations;
