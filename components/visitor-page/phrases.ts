import { MAX_VISITOR_TEXT } from "@/lib/publish/types";
import { inLocale, parseLocale } from "@/lib/text/locale";

// Not among the site's tables, which every page of the site would then download.

const locale = parseLocale(document.documentElement.lang);
const say = (english: string, chinese: string): string => inLocale([english, chinese], locale);

export const t = {
  message: say("Message", "消息"),
  placeholder: say("Write a message", "输入消息"),
  send: say("Send", "发送"),
  stop: say("Stop", "停止"),
  retry: say("Retry", "重试"),
  cancel: say("Cancel", "取消"),
  loading: say("Loading…", "加载中…"),
  conversation: say("Conversation", "对话"),
  newConversation: say("New conversation", "新对话"),
  confirmNew: say(
    "You will not be able to open this conversation again. The author can still read it, unless you delete your conversations.",
    "之后你将无法再打开当前这段对话。除非你删除自己的对话，作者仍然可以看到它。",
  ),
  start: say("Start", "开始"),
  starters: say("Questions to start with", "可以这样问"),
  privacy: (days: number) =>
    say(
      `This is an AI, and can be wrong. Its author can read your conversations, which are kept for ${days} ${days === 1 ? "day" : "days"} after their last message.`,
      `这是 AI，可能会出错。作者可以看到你的对话；对话在最后一条消息之后保留 ${days} 天。`,
    ),
  erase: say("Delete my conversations", "删除我的对话"),
  confirmErase: say(
    "All the conversations that you had here, in this browser, are deleted from the server for good, with anything that the assistant remembers of you. What the author has already copied from them stays.",
    "你用这个浏览器在这里进行的所有对话，以及助手记住的关于你的内容，都会从服务器上永久删除。作者已经另行保存的内容不受影响。",
  ),
  delete: say("Delete", "删除"),
  erased: (count: number) =>
    count === 0
      ? say("No conversation of yours is stored.", "服务器上没有你的对话。")
      : say(`Deleted ${count} ${count === 1 ? "conversation" : "conversations"}.`, `已删除 ${count} 段对话。`),
  waiting: say("Writing…", "正在回复…"),
  queued: (place: number) => say(`You are number ${place} in the queue.`, `正在排队，你排在第 ${place} 位。`),
  guarded: say(
    "This reply is checked before it is shown, so it comes all at once.",
    "这条回复会先经过检查再显示，因此会一次性出现。",
  ),
  elsewhere: say("Your last message is still being answered…", "上一条消息还在回答中…"),
  replaced: say(
    "The author's own sentence, not the model's. It stands in for a reply that was held back.",
    "这句话是作者预先写好的，不是模型的回复；模型的回复被拦下了。",
  ),
  stopped: say("Stopped", "已停止"),
  cut: say("Cut off at the length limit", "已达到长度上限"),
  unfinished: say("This reply was not finished", "这条回复没有完成"),
  empty: say("The reply was empty", "回复是空的"),
  good: say("Good reply", "回答得好"),
  bad: say("Bad reply", "回答得不好"),
  copy: say("Copy", "复制"),
  copied: say("Copied", "已复制"),
  notCopied: say("Selected: copy it yourself", "已选中，请手动复制"),
  tooLong: (length: number) =>
    say(
      `A message may have ${MAX_VISITOR_TEXT} characters, and this has ${length}. Shorten it.`,
      `一条消息最多 ${MAX_VISITOR_TEXT} 个字符，现在有 ${length} 个。请缩短。`,
    ),
  offline: say(
    "The server could not be reached. Check your connection, then retry.",
    "连不上服务器。请检查网络后重试。",
  ),
  notAvailable: say("Not available", "暂不可用"),
};
