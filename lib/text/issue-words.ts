import type { z } from "zod";
import type { Bilingual } from "./locale";

const UNITS: Record<string, Bilingual> = { string: [" characters", " 个字符"], array: [" items", " 项"] };

/** What a value must be, in words for someone who filled in a form. */
export function issueWords(issue: z.core.$ZodIssue): Bilingual {
  if (issue.code === "too_small" || issue.code === "too_big") {
    const [english, chinese] = UNITS[issue.origin] ?? ["", ""];
    const verb = english ? "have" : "be";
    if (issue.code === "too_big") {
      const most = issue.maximum.toLocaleString("en");
      if (issue.inclusive === false) return [`it must be under ${most}`, `必须小于 ${most}`];
      return [`it may ${verb} at most ${most}${english}`, `不能超过 ${most}${chinese}`];
    }
    const least = issue.minimum.toLocaleString("en");
    if (english && least === "1") return ["it must not be empty", "不能为空"];
    if (issue.inclusive === false) return [`it must be over ${least}`, `必须大于 ${least}`];
    return [`it must ${verb} at least ${least}${english}`, `至少为 ${least}${chinese}`];
  }
  if (issue.code === "invalid_type" && issue.expected === "int") return ["it must be a whole number", "必须是整数"];
  if (issue.code === "invalid_type" && issue.expected === "number") return ["it must be a number", "必须是数字"];
  return [issue.message, `格式不对（${issue.message}）`];
}
