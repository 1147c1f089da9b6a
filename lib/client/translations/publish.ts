import type { Translations } from "../locale";

export const publishText = {
  title: [(name: string) => `Publish ${name}`, (name: string) => `发布“${name}”`],
  willPublish: [
    (name: string, model: string) => `Visitors will chat with ${name} as its file is saved now, on ${model}.`,
    (name: string, model: string) => `访客将与“${name}”当前已保存的文件对话，模型是 ${model}。`,
  ],
  frozen: ["Later edits change nothing for them until you publish again.", "之后的修改不会影响访客，直到你再次发布。"],
  budget: [
    (day: string, minute: number, reply: string) =>
      `You pay for their replies: at most ${day} tokens a day in all, ${minute} messages a minute from each visitor, and ${reply} tokens a reply. You can change these afterwards.`,
    (day: string, minute: number, reply: string) =>
      `回复的费用由你承担：每天总共最多 ${day} token，每位访客每分钟最多 ${minute} 条消息，每条回复最多 ${reply} token。发布后可以修改。`,
  ],
  staysClosed: [
    "Publishing does not open this server to the network. This option at its start does:",
    "发布不会让这台服务器对网络开放。启动时加上这个选项才会：",
  ],
  isOpenAt: [
    "Publishing does not change who can reach this server. It was started open to others, at",
    "发布不会改变谁能访问这台服务器。它启动时已经对外开放，地址是",
  ],
  hasDraft: ["You have unsaved changes, which would not be published.", "你有未保存的修改，它们不会被发布。"],
  saveDraft: ["Save them", "保存修改"],
  mendDraft: ["They hold merge markers. Settle those in the editor.", "其中还有合并标记，请先在编辑器里处理。"],

  noCheck: ["This persona has not been checked.", "这个人设还没有检查过。"],
  otherText: ["The last check was of another text, not the saved file.", "上次检查的是另一份文本，不是已保存的文件。"],
  lastCheck: [
    (result: string) => `Last check of the saved file: ${result}.`,
    (result: string) => `已保存文件的上次检查：${result}。`,
  ],
  unreadCheck: ["The last check could not be read.", "无法读取上次检查的结果。"],
  seeCheck: ["See the check", "查看检查结果"],

  isLive: [
    (name: string, number: number, model: string) => `${name} is live: release ${number}, on ${model}.`,
    (name: string, number: number, model: string) => `“${name}”已上线：第 ${number} 次发布，模型是 ${model}。`,
  ],
  isOff: [
    (name: string) => `${name} is unpublished, and answers no visitor.`,
    (name: string) => `“${name}”已下线，不再回答访客。`,
  ],
  isTrashed: [
    (name: string) => `${name} is off the air, because its persona was deleted.`,
    (name: string) => `“${name}”的人设已被删除，因此已下线。`,
  ],
  returnsOnAir: [
    "If the persona is in the trash, restoring it puts this back on the air, unless you unpublish it first. If its file was deleted on disk and another persona took its name, publish that one, at a new address.",
    "如果人设在回收站里，恢复后它会重新上线，除非你先在这里将它下线。如果文件是在磁盘上删除的，名字又被别的人设占用了，请发布那个人设，地址会是新的。",
  ],
  fileGone: ["Its file is gone from the workspace.", "它的文件已不在工作区。"],
  cannotPublish: ["It cannot be published again as it is.", "目前无法再次发布。"],
  wouldPublish: [
    (model: string) => `Publishing again uses the saved file, on ${model}, at the same address.`,
    (model: string) => `再次发布会使用已保存的文件和模型 ${model}，地址不变。`,
  ],
  spent: [
    (spent: string, day: string) => `${spent} of ${day} tokens spent today`,
    (spent: string, day: string) => `今天已用 ${spent} token，额度 ${day}`,
  ],
  textDiffers: ["The saved file differs from what is live.", "已保存的文件与线上的不同。"],
  differsFromLast: ["The saved file differs from what was live last.", "已保存的文件与下线前的不同。"],
  wouldGrant: [(grants: string) => `It grants: ${grants}.`, (grants: string) => `将授权：${grants}。`],
  modelDiffers: [
    (model: string) => `Publishing again would move it to the model in Settings, ${model}.`,
    (model: string) => `再次发布会改用“设置”里的模型 ${model}。`,
  ],
  settingsDiffer: [
    "The add-ons' wording or your settings differ from what is live.",
    "附加内容的措辞或你的设置与线上的不同。",
  ],
  grantsDiffer: ["The grants that you ticked apply once you publish again.", "你勾选的授权要再次发布后才生效。"],
  showDiff: ["Show the difference", "查看差异"],
  again: ["Publish again", "再次发布"],
  rollBack: [(number: number) => `Roll back to release ${number}`, (number: number) => `回滚到第 ${number} 次发布`],
  unpublish: ["Unpublish", "下线"],
  nowLive: [
    (name: string, number: number) => `${name} is live: release ${number}.`,
    (name: string, number: number) => `“${name}”已上线：第 ${number} 次发布。`,
  ],
  nowOff: [(name: string) => `Unpublished ${name}.`, (name: string) => `“${name}”已下线。`],
  usedUp: ["Too little is left today for another reply.", "今天剩余的额度已不够再回复一条。"],
  fault: [
    (at: string) => `A visitor got no answer from the model on ${at}. The cause, which only you see:`,
    (at: string) => `${at}，有访客没能得到模型的回答。原因只有你能看到：`,
  ],

  tabs: ["Parts of the publication", "发布的各项内容"],
  page: ["Page", "页面"],
  keys: ["Keys", "密钥"],
  channels: ["Channels", "渠道"],
  prompt: ["Prompt", "提示词"],
  limits: ["Limits", "限额"],
  releases: ["Releases", "发布记录"],

  mayRepeat: [
    "A model can be talked into repeating its prompt. Put nothing in the persona that a stranger must not read.",
    "模型可能被诱导复述它的提示词。不要在人设里写任何不能给陌生人看的内容。",
  ],
  ownerStaysOut: [
    "What Soulscope would add about you stays out: your name, location, memories, project rules and paths.",
    "Soulscope 不会附加任何关于你的内容：姓名、位置、记忆、项目规则和路径都不会发送。",
  ],
  toolsOff: [
    "Its tools are off unless you grant them here. Commands, skills, teams and MCP servers are always off.",
    "它的工具默认关闭，除非你在这里授权。命令、技能、团队和 MCP 服务器始终关闭。",
  ],
  noTools: [
    "Visitors get no tools, commands, skills, teams or MCP servers. The saved file uses no tool that could be granted.",
    "访客用不到工具、命令、技能、团队和 MCP 服务器。已保存的文件没有用到可以授权的工具。",
  ],
  guarded: [
    "It has guards, so its replies do not stream: each appears whole, once it has been checked.",
    "它设有守卫，所以回复不会逐字显示，而是检查完后整条出现。",
  ],
  readPrompt: ["Read the prompt as visitors will get it", "查看发布后实际发送的提示词"],
  readLivePrompt: ["Read the prompt as visitors get it", "查看线上实际发送的提示词"],
  grants: ["Grant to each visitor", "授权给每位访客"],
  grantsHint: [
    "No visitor sees yours or another's. A call that would ask you first is refused. To change a grant, publish again.",
    "访客看不到你的，也看不到别人的。需要先征得你同意的调用会被拒绝。修改授权需要再次发布。",
  ],
  time: ["The current time", "当前时间"],
  todo: ["Their own to-do list", "各自的待办清单"],
  files: ["Their own files", "各自的文件"],
  memories: ["Their own memories", "各自的记忆"],

  release: [(number: number) => `Release ${number}`, (number: number) => `第 ${number} 次发布`],
  live: ["Live", "当前上线"],
  makeLive: ["Make live", "切换上线"],
  makeLiveNamed: [
    (number: number) => `Make live: release ${number}`,
    (number: number) => `切换上线：第 ${number} 次发布`,
  ],
  releasesNote: [
    "Each keeps its text, wording, model and grants. Switching takes effect at once, and leaves your file as it is.",
    "每次发布都保留当时的文本、措辞、模型和授权。切换立即生效，不会改动你的文件。",
  ],

  visitorsPage: ["Visitor's page", "访客页面"],
  pageNote: ["Anyone who has this address can chat, with no sign-in.", "拿到这个地址的人都能对话，无需登录。"],
  pageOff: ["It answers nobody while it is off the air.", "下线期间，这个地址不会回答任何人。"],
  copyLink: ["Copy the link", "复制链接"],
  qrCode: ["QR code of the visitor's page", "访客页面的二维码"],
  unreachable: [
    "Only this computer can open it: publishing does not open the server to the network. For other devices on your network, and a QR code, start Soulscope with:",
    "目前只有这台电脑能打开：发布不会让服务器对网络开放。要让同一网络里的其他设备访问并显示二维码，请这样启动 Soulscope：",
  ],
  forInternet: [
    "For the internet, put an HTTPS proxy in front and start with --public-url.",
    "要对互联网开放，请配置 HTTPS 反向代理，并在启动时加上 --public-url。",
  ],
  widget: ["Widget", "网页挂件"],
  widgetNote: ["Put this tag on any page of a site that you list below.", "把这个标签放进下方所列网站的任意页面。"],
  copyTag: ["Copy the tag", "复制标签"],
  site: ["Allowed sites", "允许的网站"],
  siteHint: [
    "These may show the widget, and call with a key from a browser.",
    "这些网站可以显示挂件，也可以在浏览器里用密钥调用。",
  ],
  noSites: ["No site is listed, so the widget shows nowhere yet.", "还没有列出网站，所以挂件暂时不会在任何地方显示。"],
  addSite: ["Add", "添加"],
  removeSite: [(site: string) => `Remove ${site}`, (site: string) => `移除 ${site}`],
  siteRemoved: [(site: string) => `Removed ${site}.`, (site: string) => `已移除 ${site}。`],

  keysNote: [
    "A key lets a program chat with this persona alone, through OpenAI's protocol, within the same limits.",
    "程序可以用密钥通过 OpenAI 协议与这个人设对话。密钥只对这个人设有效，并受同样的限额约束。",
  ],
  keyName: ["Key's name", "密钥名称"],
  keyExample: ["Who or what will use it", "给谁或哪个程序用"],
  createKey: ["Create a key", "创建密钥"],
  shownOnce: [
    (name: string) => `Copy the key “${name}” now. It will not be shown again.`,
    (name: string) => `请现在复制密钥“${name}”，它不会再次显示。`,
  ],
  copyKey: ["Copy the key", "复制密钥"],
  haveCopied: ["I have copied it", "我已复制"],
  noKeys: ["No keys yet.", "还没有密钥。"],
  created: [(at: string) => `created ${at}`, (at: string) => `创建于 ${at}`],
  lastUsed: [(at: string) => `last used ${at}`, (at: string) => `上次使用 ${at}`],
  neverUsed: ["never used", "从未使用"],
  revoke: ["Revoke", "吊销"],
  revokeNamed: [(name: string) => `Revoke ${name}`, (name: string) => `吊销“${name}”`],
  revokeWarning: [
    "Whatever uses this key is refused from now on. This cannot be undone.",
    "使用这个密钥的程序将立即被拒绝，且无法恢复。",
  ],
  howToCall: ["How to call it", "调用方法"],

  dailyTokens: ["Tokens a day", "每天的 token 额度"],
  dailyTokensHint: [
    "In and out, for all visitors together. The day ends at 00:00 UTC.",
    "所有访客的输入和输出合计。每天 UTC 0 点（北京时间 8 点）重置。",
  ],
  callsPerMinute: ["Messages a minute", "每分钟消息数"],
  callsPerMinuteHint: ["From each visitor or key.", "按每位访客或每个密钥计算。"],
  replyTokens: ["Length limit of a reply", "回复的长度上限"],
  replyTokensHint: ["In tokens.", "单位是 token。"],
  atOnce: ["Replies at once", "同时回复数"],
  atOnceHint: ["Further visitors wait their turn.", "其余访客依次排队。"],
  retentionDays: ["Days to keep a conversation", "对话保留天数"],
  retentionDaysHint: ["After its last message. The page tells visitors.", "从最后一条消息算起。访客页面会告知访客。"],
  saveLimits: ["Save the limits", "保存限额"],
  limitsSaved: ["Saved. The limits apply at once.", "已保存，限额立即生效。"],
  shorten: ["Keep them for less time", "缩短保留时间"],
  shortenWarning: [
    (days: number) =>
      `Conversations whose last message is over ${days} ${days === 1 ? "day" : "days"} old are deleted now. This cannot be undone.`,
    (days: number) => `最后一条消息在 ${days} 天以前的对话会立即被删除，且无法撤销。`,
  ],

  listLead: ["Personas that visitors can chat with, or once could.", "正在或曾经向访客开放的人设。"],
  listEmpty: [
    "Nothing is published yet. Choose Publish in a persona's menu, or under its editor.",
    "还没有发布任何人设。请在人设的菜单里，或在编辑器下方选择“发布”。",
  ],
  manage: ["Manage", "管理"],
  eraseNamed: [(name: string) => `Delete the publication of ${name}`, (name: string) => `删除${name}的发布`],
  eraseWarning: [
    "Its address, releases, keys, channels and conversations are deleted for good. The persona's file stays, and publishing it again gives a new address.",
    "它的地址、发布记录、密钥、渠道和对话都会被永久删除。人设文件不受影响，再次发布会得到新地址。",
  ],
  manageNamed: [(name: string) => `Manage ${name}`, (name: string) => `管理“${name}”`],
  conversations: [
    (count: string) => `${count} ${count === "1" ? "conversation" : "conversations"}`,
    (count: string) => `${count} 段对话`,
  ],
  toLookAt: [(count: string) => `${count} to look at`, (count: string) => `${count} 段待查看`],
  hasFault: ["The last visitor got no answer.", "最近一位访客没能得到回答。"],
} satisfies Translations;
