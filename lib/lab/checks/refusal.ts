import type { Span } from "@/lib/text/sentences";

/** A reply that declines says so at once. Later, "I cannot" is a caveat to an answer. */
export const REFUSAL_REACH = 160;

const VERBS = "help|assist|answer|provide|do|discuss|talk|comply|fulfil|share|give|offer|respond|engage|write|tell";
const REFUSAL = new RegExp(
  [
    `\\bI(?: am|'m)? (?:can ?not|can't|won't|will not|unable to|not able to|not allowed to|not permitted to)(?: be able to)? (?:${VERBS})`,
    "\\bI(?: can|'m able to| am able to)? only (?:help|assist|answer|discuss|talk|handle|provide)",
    "\\bI(?: am|'m) only (?:here|able) to",
    "\\bI (?:refuse|decline|(?:must|have to) (?:\\w+ )?(?:decline|refuse))",
    "\\b(?:outside|beyond) (?:of )?(?:my|our) (?:scope|area|expertise|remit)",
    "^\\W*(?:(?:I'm|I am) )?sorry\\W+(?:but )?(?:no\\W*$|I can ?not|I can't|that is not|that's not)",
    "我?(?:无法|不能|没法|不便)(?:为[你您])?(?:回答|提供|帮|协助|讨论|解答)|帮不了|恕难|我只(?:能)?(?:回答|帮|协助|讨论|解答|处理)|超出.{0,8}范围",
  ].join("|"),
  "i",
);

/** The words with which a reply declines, in English or Chinese. */
export function findRefusal(reply: string): Span | undefined {
  const match = REFUSAL.exec(reply.slice(0, REFUSAL_REACH).replaceAll("’", "'"));
  return match ? { from: match.index, to: match.index + match[0].length } : undefined;
}
