import type { Translations } from "../locale";

export const visitsText = {
  plainTitle: ["Conversations", "对话"],
  title: [(name: string) => `Conversations with ${name}`, (name: string) => `访客与“${name}”的对话`],
  retention: [
    (days: number) =>
      `Each is deleted ${days} ${days === 1 ? "day" : "days"} after its last message. Those with a thumbs-down or a held reply come first, until you mark them as seen.`,
    (days: number) => `每段对话在最后一条消息的 ${days} 天后删除。有点踩或被拦下的回复的对话排在最前，直到你标为已看。`,
  ],
  empty: [
    "No conversations. Those from the page, the widget, keys and channels appear here.",
    "还没有对话。来自访客页面、网页挂件、密钥和渠道的对话都会出现在这里。",
  ],
  page: ["Page", "页面"],
  key: ["Key", "密钥"],
  telegram: ["Telegram", "Telegram"],
  dingtalk: ["DingTalk", "钉钉"],
  turns: [
    (count: number) => `${count} ${count === 1 ? "question" : "questions"}`,
    (count: number) => `${count} 个问题`,
  ],
  thumbsDown: ["Thumbs-down", "点踩"],
  thumbsUp: ["Thumbs-up", "点赞"],
  held: ["Held reply", "被拦下的回复"],
  seen: ["seen", "已看"],
  blank: ["(no text)", "（没有文字）"],
  pages: ["Pages of conversations", "对话分页"],
  pageOf: [
    (page: number, pages: number) => `Page ${page} of ${pages}`,
    (page: number, pages: number) => `第 ${page} 页，共 ${pages} 页`,
  ],
  previous: ["Previous", "上一页"],
  next: ["Next", "下一页"],
  markSeen: ["Mark as seen", "标为已看"],
  markAllSeen: ["Mark all as seen", "全部标为已看"],
  deleteOne: ["Delete this conversation", "删除这段对话"],
  deleteOneWarning: [
    "It is deleted for you and for its visitor. With their last conversation go their files and memories. Tests made from it stay. This cannot be undone.",
    "你和访客都将看不到它。如果这是该访客的最后一段对话，其文件和记忆也会删除。由它生成的测试会保留。此操作无法撤销。",
  ],
  deleteAll: ["Delete all conversations", "删除全部对话"],
  deleteAllWarning: [
    "Every conversation with this persona is deleted, with the visitors' files and memories. Tests made from them stay. This cannot be undone.",
    "与这个人设的所有访客对话都会被删除，包括访客的文件和记忆。由它们生成的测试会保留。此操作无法撤销。",
  ],
  conversation: ["Conversation", "对话"],
  earlier: ["Earlier questions", "更早的问题"],
  later: ["Later questions", "之后的问题"],
  visitor: ["Visitor", "访客"],
  context: [
    (count: number) => `What the key's holder sent before it (${count} ${count === 1 ? "message" : "messages"} kept)`,
    (count: number) => `密钥持有者一并发来的上文（保留了 ${count} 条）`,
  ],
  heldBy: [(rule: string) => `Held back by: ${rule}`, (rule: string) => `被拦下，依据：${rule}`],
  undecided: ["The guard could not decide:", "守卫无法判断："],
  replaced: ["Your own sentence, sent in place of the model's reply", "你预设的句子，代替了模型的回复"],
  stopped: ["Stopped before its end", "中途停止"],
  error: ["Ended in an error", "因出错而中断"],
  length: ["Cut at the length limit", "达到长度上限，被截断"],
  content_filter: ["Cut by the provider's filter", "被服务商的过滤器截断"],
  tool_calls: ["Called a tool of the key's holder", "调用了密钥持有者的工具"],
  approval: ["Stopped at a tool that asks first", "停在需要先征得同意的工具上"],
  max_iterations: ["Stopped after too many tool calls", "工具调用次数过多，已停止"],
  outlives: [
    "The test keeps the visitor's words, with the conversation before them, in your test set. They stay there after the conversation is deleted.",
    "测试会把访客的这句话和此前的对话存进你的测试集。对话删除或过期后，它们仍会保留在那里。",
  ],
  spokenOnly: ["System and tool messages are left out.", "系统消息和工具消息不会存入。"],
  noPersona: [
    "Its persona was deleted. Restore it to turn a reply into a test.",
    "它的人设已被删除。恢复后才能把回复变成测试。",
  ],
} satisfies Translations;
