import { AppError } from "@/lib/errors";

// Joiners and variation selectors shape emoji and some scripts, so a nickname keeps them. They never tell two apart.
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
const SEEN = /[\p{L}\p{N}\p{P}\p{S}]/u;
/** No script stacks more on one letter, and a taller pile covers the rows around it. */
const PILED_MARKS = /(\p{M}{4})\p{M}+/gu;

/** One line, without what would turn the text around it. */
export function tidyNickname(typed: string): string {
  return typed
    .replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069\s]+/gu, " ")
    .replace(PILED_MARKS, "$1")
    .trim()
    .toWellFormed();
}

/** The same for nicknames that differ only in case, width or what cannot be seen. */
export function nicknameKey(nickname: string): string {
  const key = nickname.replace(UNSEEN, "").normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
  if (SEEN.test(key)) return key;
  throw new AppError("bad_request", 400, [
    "That nickname cannot be seen. Put a letter, a digit or an emoji in it.",
    "这个昵称是看不见的。请加上文字、数字或表情。",
  ]);
}
