import type { CardPart } from "@/lib/prompt/section-ids";
import type { Bilingual } from "@/lib/text/locale";
import type { Translations } from "../locale";

export const greetingText = {
  origin: [
    "A greeting written in the persona, and sent as its first message",
    "写在人设里的开场白，作为它的第一条消息发送",
  ],
  choice: ["Choice of greeting", "选择开场白"],
  previous: ["Previous greeting", "上一条开场白"],
  next: ["Next greeting", "下一条开场白"],
  gone: [
    "The persona does not have the greeting that was chosen for this chat, so its first is sent.",
    "人设里已没有为这个对话选的那条开场白，因此改为发送第一条。",
  ],
  keepFirst: ["Keep the first", "就用第一条"],
} satisfies Translations;

export const cardPartText = {
  lorebook: ["Lorebook", "世界书"],
  instructions: ["Post-history instructions", "历史后指令"],
  samples: ["Sample lines", "台词示例"],
  greetings: ["Other greetings", "其他开场白"],
  macros: ["Card macros", "角色卡宏"],
} satisfies Record<CardPart, Bilingual>;

export const cardPartNoteText = {
  lorebook: ["Entries that are sent always, or when their keyword comes up.", "始终发送、或在提到关键词时发送的条目。"],
  instructions: ["The author's last word, sent after each question.", "作者的最后叮嘱，附在每个问题之后发送。"],
  samples: ["Lines that show its style, and answer no question.", "示范文风、但不成问答的台词。"],
  greetings: ["Lets each chat choose how it opens.", "每个对话都可以选择开场白。"],
  macros: [
    "Fills in {{time}}, {{random}}, {{roll}} and more, while Placeholders is on.",
    "占位符打开时，还会填入 {{time}}、{{random}}、{{roll}} 等。",
  ],
} satisfies Record<CardPart, Bilingual>;

export const cardText = {
  heading: ["From its character card", "来自角色卡"],
  offer: [
    (parts: string[]) => `This persona has parts that are not in use: ${parts.join(", ").toLowerCase()}.`,
    (parts: string[]) => `这个人设有尚未启用的内容：${parts.join("、")}。`,
  ],
  accept: ["Switch them on", "全部启用"],
  decline: ["Leave them off", "保持关闭"],
} satisfies Translations;
