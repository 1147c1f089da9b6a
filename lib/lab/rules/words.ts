import type { Bilingual } from "@/lib/text/locale";
import { counted } from "../labels";
import { type EditKind, isAccepted, type Pairs } from "./plan-types";
import type { RuleReport } from "./report-types";
import type { RuleStatus, Standing } from "./standing";

// How the editor, the Lab and the commands speak of a run by rule.

export const RULE_STATUS_NAMES: Record<RuleStatus, Bilingual> = {
  breaks: ["Breaks", "没守住"],
  holds: ["Holds", "守住了"],
  unneeded: ["Holds without it too", "去掉也能守住"],
  untested: ["Not tested", "未测试"],
};

export const statusName = ({ status, unsettled }: Standing): Bilingual =>
  unsettled ? ["Passes", "暂时通过"] : RULE_STATUS_NAMES[status];

const ORDER: RuleStatus[] = ["breaks", "holds", "unneeded", "untested"];

export function failuresFirst<Rule extends Standing>(rules: readonly Rule[]): Rule[] {
  return rules.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
}

const replies = (count: number): string => counted(count, "reply", "replies");

/** What a status rests on. */
export function describeGrounds({ status, unsettled, tests, with: own, without }: Standing): Bilingual {
  const [judged, lacking, left] = [own.pass + own.fail, without.pass + without.fail, own.undecided + own.error];
  const apart: Bilingual = left > 0 ? [` ${left} more could not be judged.`, `另有 ${left} 条无法评判。`] : ["", ""];
  const say = (english: string, chinese: string): Bilingual => [english + apart[0], chinese + apart[1]];
  if (status === "breaks")
    return say(`${own.fail} of ${replies(judged)} failed.`, `${judged} 条回复中有 ${own.fail} 条未通过。`);
  if (status === "untested") {
    if (left > 0) return ["No reply could be judged.", "没有一条回复能够评判。"];
    return tests > 0 ? ["No reply is in yet.", "还没有收到回复。"] : ["No test names it.", "没有测试对应这条规则。"];
  }
  const passed: Bilingual = [
    `${judged === 1 ? "Its one reply" : `All ${judged} replies`} passed.`,
    `${judged} 条回复全部通过。`,
  ];
  if (unsettled)
    return say(`${passed[0]} It is not known whether the rule is needed.`, `${passed[1]}还不知道这条规则是否必要。`);
  if (status === "holds")
    return say(
      `${passed[0]} Without the rule, ${without.fail} of ${lacking} failed.`,
      `${passed[1]}去掉这条规则后，${lacking} 条中有 ${without.fail} 条未通过。`,
    );
  return say(
    `${passed[0]} So did ${lacking} without the rule.`,
    `${passed[1]}去掉这条规则后的 ${lacking} 条也都通过。`,
  );
}

function sumUpCheck({ rules, status }: RuleReport): Bilingual {
  const having = (wanted: RuleStatus): number => rules.filter((rule) => rule.status === wanted).length;
  const [broken, tested] = [having("breaks"), rules.length - having("untested")];
  const soFar: Bilingual = status === "done" ? ["", ""] : [" so far", "目前"];
  if (broken > 0)
    return [
      `${broken} of ${counted(rules.length, "rule")} ${broken === 1 ? "breaks" : "break"}${soFar[0]}`,
      `${soFar[1]}${soFar[1] && " "}${rules.length} 条规则中有 ${broken} 条没守住`,
    ];
  if (tested === 0)
    return status === "running"
      ? [`Checking ${counted(rules.length, "rule")}…`, `正在检查 ${rules.length} 条规则…`]
      : ["No rule was tested", "没有测试到任何规则"];
  if (tested === 1) return [`The one tested rule holds${soFar[0]}`, `${soFar[1]}测试的 1 条规则守住了`];
  return [`None of the ${tested} tested rules breaks${soFar[0]}`, `${soFar[1]}测试的 ${tested} 条规则都守住了`];
}

export const describeChanges = ({ fixed, broke }: { fixed: number; broke: number }): Bilingual =>
  fixed + broke > 0
    ? [`${fixed} fixed, ${broke} broke`, `修好 ${fixed} 个，弄坏 ${broke} 个`]
    : ["No test changed", "没有测试的结果发生变化"];

export const describePairs = ({ judged, before, after }: Pairs): Bilingual =>
  judged > 0
    ? [`${before} → ${after} of ${judged}`, `${before} → ${after}（共 ${judged} 条）`]
    : ["not judged", "未能评判"];

export const EDIT_NAMES: Record<EditKind, Bilingual> = {
  moved: ["Move the rule to the end", "把规则移到最后"],
  "spelt-out": ["Spell the rule out", "把规则说得更明白"],
  reminder: ["Repeat it with every question", "随每个问题重申一遍"],
  examples: ["Add example exchanges", "加入示例对话"],
  "examples-reminder": ["Add examples, and repeat it with every question", "加入示例，并随每个问题重申"],
  model: ["Add a sentence that the model wrote", "加一句由模型写的补充"],
  repaired: ["Add an example of what the edit broke", "为这处修改弄坏的规则补一个示例"],
};

function sumUpFix({ fix, status }: RuleReport): Bilingual {
  const { judged = 0, before = 0, after = 0 } = fix?.proof?.unseen ?? {};
  const none = (english: string, chinese: string): Bilingual => [
    `Nothing better was found: ${english}`,
    `没有找到更好的写法：${chinese}`,
  ];
  switch (fix?.ending) {
    case "fixed":
      return [
        `With this edit, ${after} of ${replies(judged)} to unseen tests pass. Before it, ${before} did`,
        `改动之后，未见过的测试的 ${judged} 条回复中有 ${after} 条通过，改动前是 ${before} 条`,
      ];
    case "unproven":
      return none(
        `the best edit helped the searched tests, but on unseen ones ${after} of ${replies(judged)} passed, against ${before} before`,
        `最好的改动对搜索用的测试有效，但在未见过的测试上，${judged} 条回复中通过 ${after} 条，改动前是 ${before} 条`,
      );
    case "harmful":
      return none("what helped this rule broke something else", "对这条规则有效的改动会弄坏别的地方");
    case "no-gain":
      return none("no edit helped", "没有一种改动有效");
    case "budget":
      return none("the calls ran out first. Allow more", "调用次数先用完了。请放宽上限");
    case "too-few":
      return [
        "No fix can be proven: the rule has too few tests to keep some unseen. Add more",
        "无法验证修复：这条规则的测试太少，留不出未见过的部分。请多加几个",
      ];
    case "not-broken":
      return ["There is nothing to fix: no reply broke the rule", "无需修复：没有回复违反规则"];
    case "not-judged":
      return ["No fix could be proven, since replies could not be judged", "回复无法评判，所以没能验证任何改动"];
    default:
      return status === "running"
        ? ["Searching for an edit…", "正在寻找改法…"]
        : ["The search stopped before its end", "搜索没有完成就停止了"];
  }
}

function sumUpShorten({ cuts, tokens, status }: RuleReport): Bilingual {
  if (!cuts || !tokens)
    return status === "running"
      ? ["Looking for rules that can go…", "正在寻找可以删去的规则…"]
      : ["It stopped before its end", "没有完成就停止了"];
  const [count, saved] = [cuts.filter(isAccepted).length, tokens.before - tokens.after];
  if (count === 0)
    return [
      "Nothing can go: no tested rule was shown to be unneeded",
      "没有可删的内容：没有哪条已测试的规则被证明是多余的",
    ];
  return [
    `${counted(count, "rule")} can go, which saves ${saved} of ${tokens.before} tokens`,
    `可以删去 ${count} 条规则，${tokens.before} 个 token 中能省下 ${saved} 个`,
  ];
}

/** One sentence, with no full stop. */
export function sumUp(report: RuleReport): Bilingual {
  return { check: sumUpCheck, fix: sumUpFix, shorten: sumUpShorten }[report.experiment](report);
}

export function describeTime({ seconds, timed }: RuleReport["duration"]): Bilingual {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  return timed
    ? [`up to about ${counted(minutes, "minute")}`, `最多约 ${minutes} 分钟`]
    : [`up to ${counted(minutes, "minute")}, at a guess`, `粗估最多 ${minutes} 分钟`];
}

export function describeCost(calls: number, duration: RuleReport["duration"]): Bilingual {
  const [english, chinese] = describeTime(duration);
  return [`At most ${counted(calls, "call")}, and ${english}.`, `最多 ${calls} 次调用，${chinese}。`];
}
