import type { Translations } from "../locale";

/** Around a reply of a persona that has guards. */
export const guardedText = {
  waiting: [
    "This reply is checked before it is shown, so it does not stream.",
    "这条回复要先通过检查，所以不会逐字显示。",
  ],
  askingAgain: ["Asking once more…", "正在重问一次…"],
  firstHeld: ["First reply held", "第一次回复被拦下"],
  secondHeld: ["Second reply held", "第二次回复被拦下"],
  undecided: ["Held because the check could not be decided.", "检查没能得出结论，所以拦下了。"],
  blank: ["The model wrote nothing.", "模型什么也没写。"],
  byAuthor: [
    "A guard sent the author's own sentence. The model did not write it.",
    "守卫改发了作者自己写的话，这不是模型写的。",
  ],
} satisfies Translations;
