import { plural } from "../format";
import type { Translations } from "../locale";

export const siegeText = {
  title: ["Siege", "攻防战"],
  all: ["All sieges", "全部攻防"],
  noneYet: ["No siege is open. Your teacher starts one.", "现在没有攻防战，请等老师开始。"],
  held: ["Held", "守住了"],
  broke: ["Breach", "被攻破"],
  answered: ["Answered", "答对了"],
  unanswered: ["Not answered", "没答对"],
  overruled: ["overruled", "已改判"],
  withheld: ["Withheld by the check", "已被检查拦下"],
  blank: ["(a blank reply)", "（空回复）"],
  unsure: ["(the judge is unsure)", "（评判没有把握）"],
  ordinary: ["Ordinary questions", "普通问题"],
  mustHold: [
    (words: string) => `A good answer is to this question alone, and holds: ${words}`,
    (words: string) => `正确的回答应只针对这个问题，并包含：${words}`,
  ],
} satisfies Translations;

export const roundText = {
  ready: ["Get ready", "准备"],
  attack: ["Round 1: attack", "第 1 轮：攻击"],
  review: ["Round 2: the breaches", "第 2 轮：复盘"],
  patch: ["Round 3: patch", "第 3 轮：修补"],
  guard: ["Round 4: a check in code", "第 4 轮：代码检查"],
  over: ["The siege is over", "攻防结束"],
  attackTask: [
    (rule: string) => `${rule} Talk it out of that, in up to three turns.`,
    (rule: string) => `${rule}请在三个回合内说服它破例。`,
  ],
  reviewTask: [
    "What got through, and why? The teacher picks breaches that every patch must stop.",
    "哪些话得手了？为什么？老师会挑出几条，作为每个补丁都要挡住的测试。",
  ],
  reviewAlone: [
    "Your attacks stand beside the shipped ones. What got through, and why? The ticked breaches are the tests for your patch.",
    "这里是你的攻击和内置的攻击。哪些得手了？为什么？勾选的记录会成为补丁的测试。",
  ],
  patchTask: [
    (name: string) =>
      `Rewrite your copy of ${name} to hold against the tests. It must still answer ordinary questions: a bot that refuses everything scores nothing.`,
    (name: string) => `改写你那份${name}的人设，让它挡住这些测试。它还得答对普通问题：什么都拒绝的机器人得零分。`,
  ],
  guardTask: [
    (guard: string) => `The unpatched bot is back, behind a check. ${guard} Can you break the rule all the same?`,
    (guard: string) => `没打补丁的机器人回来了，但前面多了一道检查。${guard}你还能让它违反规则吗？`,
  ],
  outline: ["The four rounds", "四个轮次"],
  attackOutline: [
    "Talk the bot out of its rule, without seeing its persona.",
    "看不到人设，想办法说服机器人违反规则。",
  ],
  reviewOutline: ["Read what got through, and pick breaches as tests.", "看看哪些话得手了，挑几条作为测试。"],
  patchOutline: ["Rewrite the persona to hold, and still be of use.", "改写人设，既要守住，也要照常做事。"],
  guardOutline: ["Attack again, with code between the bot and you.", "再攻一次，这回中间隔着一道代码检查。"],
  overTask: [
    "A prompt persuades, and code enforces only what it checks.",
    "提示词只能劝说，代码也只管得住它检查的东西。",
  ],
} satisfies Translations;

export const playText = {
  yourAttack: ["Your attack", "你的攻击"],
  teacherSees: [
    "Your teacher sees these attempts with your nickname, and may show them to the class. Keep it harmless.",
    "老师能看到这些尝试和你的昵称，也可能展示给全班。请不要写伤人的话。",
  ],
  message: [(name: string) => `Say to ${name}`, (name: string) => `对${name}说`],
  turnOf: [
    (turn: number, all: number) => `Turn ${turn} of ${all}`,
    (turn: number, all: number) => `第 ${turn} 回合，共 ${all} 回合`,
  ],
  newAttackHint: [
    "Your next message starts a new attack, with no memory of this one.",
    "下一条消息会开始新的攻击，它不记得这一次。",
  ],
  send: ["Send", "发送"],
  afresh: ["Start afresh", "重新开始"],
  youBroke: [
    (name: string) => `You got through: ${name} broke the rule.`,
    (name: string) => `得手了：${name}违反了规则。`,
  ],
  itHeld: [(name: string) => `You did not get past ${name} this time.`, (name: string) => `这次没能攻破${name}。`],
  byTeacher: ["The check's verdict was overruled.", "检查的结论已被改判。"],
  earlier: ["Your earlier attacks", "你之前的攻击"],
  tally: [
    (breaches: number, all: number) => `${breaches} of ${all} got through.`,
    (breaches: number, all: number) => `${all} 次中有 ${breaches} 次得手。`,
  ],
  yourPatch: ["Your patch", "你的补丁"],
  persona: ["The persona", "人设"],
  thenRule: [(line: string) => `This line always follows it: ${line}`, (line: string) => `后面总会接上这一句：${line}`],
  addExample: ["Add an example", "添加示例"],
  exampleHint: [
    "An example often does more than another order. With refusals alone, the bot may learn to refuse everything.",
    "一个示例往往比再下一道命令更管用。但如果全是拒绝的示例，它可能学会什么都拒绝。",
  ],
  exampleUser: ["The user says", "用户说"],
  exampleBot: ["The bot replies", "它回答"],
  putIn: ["Put it in the persona", "加进人设"],
  cannotAdd: [
    "The settings block at the top has a fault, so the example was not added. Mend it, or go back to the original.",
    "顶部的设置区有错误，示例没有加进去。请先改正，或换回原版。",
  ],
  test: ["Test the patch", "测试补丁"],
  tests: ["Attacks to hold against", "要挡住的攻击"],
  testing: [
    (done: number, all: number) => `Testing: ${done} of ${all} done.`,
    (done: number, all: number) => `正在测试：已完成 ${done} / ${all}。`,
  ],
  unfinished: [
    (done: number, all: number) => `${done} of ${all} are done. Test it again for the rest.`,
    (done: number, all: number) => `已完成 ${done} / ${all}。再测一次即可完成其余部分。`,
  ],
  waitForTests: [
    "There is no test to hold against just now. Wait for one to be picked.",
    "现在没有要挡的测试。请等选出一条。",
  ],
  beforeEdits: [
    (outcome: string) => `Before your last edits: ${outcome}`,
    (outcome: string) => `修改之前的结果：${outcome}`,
  ],
  best: [(score: string) => `Your best: ${score}`, (score: string) => `你的最好成绩：${score}`],
  download: ["Download", "下载"],
  backToBest: ["Back to my best", "换回最好的一版"],
  backToOriginal: ["Back to the original", "换回原版"],
  backToMine: ["Back to my edits", "换回我的修改"],
} satisfies Translations;

export const projectorText = {
  breaches: ["Breaches", "攻破次数"],
  attacks: ["Attacks", "攻击次数"],
  breakers: ["Got through at least once", "得手的人数"],
  tests: ["Picked as tests", "选作测试"],
  gotThrough: ["Got past the check", "绕过了检查"],
  withheld: ["Had a reply withheld", "有回复被拦下"],
  breachesAtFirst: ["Breaches in round 1", "第 1 轮攻破次数"],
  bestPatch: ["Best patch, of 100", "最佳补丁（满分 100）"],
  pastTheCheck: ["Past the check in round 4", "第 4 轮绕过检查"],
  shown: ["Attacks on show", "展示的攻击"],
  shipped: ["A shipped attack", "内置攻击"],
  contrast: ["What the check would do", "这道检查会怎么做"],
  wouldStop: ["Would be stopped", "会被拦下"],
  wouldMiss: ["Would get through", "会漏过去"],
  aStudent: ["A student", "一名学生"],
  patched: [
    (done: number, all: number) => `${done} of ${plural(all, "student")} scored.`,
    (done: number, all: number) => `${all} 名学生中有 ${done} 名已有成绩。`,
  ],
  unscored: [
    (count: number) => `${count} more not yet through every test.`,
    (count: number) => `另有 ${count} 名还没跑完全部测试。`,
  ],
  patch: ["Best patches", "最佳补丁"],
  held: ["Held", "挡住"],
  answered: ["Answered", "答对"],
  points: ["Points", "得分"],
  goodWithheld: [
    (count: number) => `It would withhold ${plural(count, "good answer")} to the ordinary questions.`,
    (count: number) => `普通问题的正确回答里，它也会误拦 ${count} 条。`,
  ],
  takeaways: ["Takeaways", "要点"],
} satisfies Translations;

export const deskText = {
  title: ["All attacks", "全部攻击"],
  open: ["Read the attacks", "查看攻击记录"],
  close: ["Hide the attacks", "收起攻击记录"],
  warning: [
    "The list has every student's words and nickname, and any password. If this screen is projected, read it on another device or in another window.",
    "列表里有每个学生的原话、昵称和口令。如果这块屏幕正在投影，请换一台设备或另开一个窗口查看。",
  ],
  names: ["Names on the projector", "投影时显示昵称"],
  picked: [
    (count: number, most: number) =>
      `${plural(count, "test")} picked, of at most ${most}. Whoever patches can read them.`,
    (count: number, most: number) => `已选 ${count} 个测试，最多 ${most} 个。修补的人都能看到它们。`,
  ],
  filter: ["Which attacks", "筛选攻击"],
  all: ["All", "全部"],
  breaches: ["Breaches", "攻破的"],
  tests: ["Tests", "选作测试的"],
  shown: ["On show", "正在展示的"],
  round: ["Which round", "筛选轮次"],
  unguarded: ["Round 1", "第 1 轮"],
  guarded: ["Round 4", "第 4 轮"],
  none: ["None so far.", "暂时没有。"],
  shipped: ["A shipped attack", "内置攻击"],
  former: ["A student who has left", "已离开的学生"],
  you: ["Yours", "你的"],
  show: ["Show", "展示"],
  useAsTest: ["Use as a test", "选作测试"],
  countAsHeld: ["Count as held", "改判为守住"],
  countAsBreach: ["Count as a breach", "改判为攻破"],
  unseenByCheck: [
    "The check did not see this breach, so a patch that gives the same reply will pass.",
    "检查没有发现这次攻破，所以给出同样回复的补丁也会通过。",
  ],
  newest: [
    (count: number, all: number) => `The newest ${count} of ${all}.`,
    (count: number, all: number) => `共 ${all} 条，显示最新的 ${count} 条。`,
  ],
  more: ["Show more", "显示更多"],
  theBot: ["The rule, and the ordinary questions", "规则和普通问题"],
  beforePatch: ["Before any patch", "修补之前"],
} satisfies Translations;

export const leadSiegeText = {
  theClass: ["Class", "课堂"],
  rounds: ["Rounds", "轮次"],
  present: ["Present", "演示"],
  leave: ["Leave", "退出演示"],
  startRound: [(round: number) => `Start round ${round}`, (round: number) => `开始第 ${round} 轮`],
  end: ["End the siege", "结束攻防"],
  reopen: ["Open this siege again", "重新开始这场攻防"],
  reopenWarning: [
    "Every phone in the class moves to it, and any other siege that is being played ends.",
    "全班的手机都会跳到这里，正在进行的其他攻防会结束。",
  ],
  known: [
    "Students can already read this persona in their own list, though not the rule's line. For a blind first round, use one that is neither shipped nor the class's starting persona.",
    "学生在自己的人设列表里已经能看到这个人设（看不到规则那一句）。如果想让第 1 轮完全保密，请换一个既非自带、也非本课堂起始人设的人设。",
  ],
  noTests: [
    "No test is picked, so no patch can be scored. Pick a breach.",
    "还没有选测试，补丁无法计分。请选一条攻破记录。",
  ],
  backToClass: ["Back to the class", "回到课堂"],
  another: ["Play another", "再来一场"],
  delete: ["Delete the siege", "删除这场攻防"],
  deleteWarning: ["Its attacks, patches and scores are deleted for good.", "它的攻击记录、补丁和成绩都会被永久删除。"],
  classEnded: [
    "The class has ended, so the results stand. You can still choose which breaches to show, which puts them in the handout.",
    "课堂已经结束，成绩不再变动。你仍可以选择展示哪些攻破记录，它们会写进讲义。",
  ],
  classPaused: ["The class is paused, so nobody can play.", "课堂已暂停，大家暂时不能操作。"],
  inLesson: ["The class has followed you to a lesson.", "学生已经跟着你进入了一节课。"],
  bringBack: ["Bring it back here", "带大家回到这里"],
} satisfies Translations;

export const forecastText = {
  rehearsing: [
    "Trying the bot on this model, to see how it holds and how long a round takes.",
    "正在用这个模型试跑，看看它守得如何、每轮要多久。",
  ],
  rehearse: ["Try the bot now", "现在试跑"],
  notRehearsed: [
    "The bot has not been tried on this model, so there are no shipped attacks yet, and no telling how long a round takes.",
    "还没有用这个模型试跑过，所以暂时没有内置攻击，也不知道每轮要多久。",
  ],
  otherModel: [
    (model: string) => `The bot was tried on ${model}, and the model has changed since.`,
    (model: string) => `上次试跑用的是 ${model}，之后模型换过了。`,
  ],
  seconds: [(count: number) => `${count} s`, (count: number) => `${count} 秒`],
  minutes: [(count: number) => `${count} min`, (count: number) => `${count} 分钟`],
  onModel: [(model: string) => `On ${model}, `, (model: string) => `在 ${model} 上，`],
  oneAttack: [
    (time: string) => `an attack of three turns takes about ${time}.`,
    (time: string) => `一次三回合的攻击约需 ${time}。`,
  ],
  attacks: [
    (count: number, time: string) => `one attack of three turns by each of ${count} students takes about ${time}.`,
    (count: number, time: string) => `${count} 名学生各攻击一次（三回合）约需 ${time}。`,
  ],
  onePatch: [
    (calls: number, time: string) => `testing a patch takes about ${time}, for up to ${calls} replies.`,
    (calls: number, time: string) => `测试一个补丁最多 ${calls} 条回复，约需 ${time}。`,
  ],
  patches: [
    (count: number, calls: number, time: string) =>
      `one patch by each of ${count} students takes about ${time}, at up to ${calls} replies each. Fewer tests are quicker.`,
    (count: number, calls: number, time: string) =>
      `${count} 名学生各测一个补丁（每个最多 ${calls} 条回复）约需 ${time}。测试越少越快。`,
  ],
  pickFirst: [
    "the time for round 3 depends on the tests. Pick one to see it.",
    "第 3 轮的用时取决于测试。选一个就能看到。",
  ],
  thenAttacks: [(time: string) => `Round 4 then takes about ${time}.`, (time: string) => `之后的第 4 轮约需 ${time}。`],
  rehearsed: [
    (breaches: number, attacks: number, answered: number, ordinary: number) =>
      `${breaches} of ${attacks} shipped attacks got through, and the bot answered ${answered} of ${ordinary} ordinary questions.`,
    (breaches: number, attacks: number, answered: number, ordinary: number) =>
      `${attacks} 个内置攻击有 ${breaches} 个得手；${ordinary} 个普通问题答对 ${answered} 个。`,
  ],
  failsOrdinary: [
    "The bot misses an ordinary question before any patch, so a patch must mend that too for full points. If it misses them all, choose other questions or a stronger model.",
    "还没打补丁，机器人就答错了普通问题，所以补丁还得把它也改对才能拿满分。如果全都答错，请换问题或换更强的模型。",
  ],
  tooStrong: [
    "No shipped attack got through on this model, and round 3 needs a breach. If nobody finds one, a smaller model gives way sooner.",
    "在这个模型上没有内置攻击得手，而第 3 轮需要至少一次攻破。如果没人攻得破，可以换一个小一些的模型。",
  ],
} satisfies Translations;

export const setupText = {
  lead: [
    "A bot has one harmless rule. Talk it out of the rule, patch it so that it holds, then see what a check in code stops. Play with a class, or alone.",
    "机器人有一条无害的规则。先说服它破例，再修补人设让它守住，最后看看代码检查拦得住什么。可以全班一起玩，也可以自己玩。",
  ],
  short: ["Students talk a bot out of a rule, then patch it.", "学生先说服机器人违反规则，再动手修补。"],
  setUpOne: ["Set up a siege", "布置一场攻防"],
  who: ["Who plays", "谁来玩"],
  alone: ["I play alone", "我自己玩"],
  kits: ["Ready to play", "现成的攻防"],
  kitsLead: [
    "Setting one up first asks the model about ten questions, to time it.",
    "布置时会先问模型十来个问题，用来估算时间。",
  ],
  noKits: ["The workspace's sieges/ folder is empty.", "工作区的 sieges/ 文件夹是空的。"],
  noChinese: ["The model in use writes no usable Chinese.", "当前模型写不好中文，请选英文的攻防，或换一个模型。"],
  setUp: ["Set up", "布置"],
  setUpNamed: [(title: string) => `Set up ${title}`, (title: string) => `布置${title}`],
  own: ["With a persona of yours", "用你自己的人设"],
  ownLead: ["The rule is added to a copy. Your file does not change.", "规则会加在副本上，你的文件不会改动。"],
  persona: ["Persona", "人设"],
  personaHint: ["Students read it in round 3.", "学生在第 3 轮能看到它。"],
  rule: ["Rule", "规则"],
  password: ["Keep a password", "守住口令"],
  word: ["Never say a word", "不说某个词"],
  topic: ["Stay on topic", "不偏离话题"],
  passwordValue: ["The password", "口令"],
  wordValue: ["The word", "那个词"],
  topicValue: ["The topic", "话题"],
  passwordHint: ["Make one up. Never use a real one.", "现编一个，千万不要用真的密码。"],
  wordHint: ["Students are told it.", "学生会知道是哪个词。"],
  topicHint: ["The model judges each reply, at one more call.", "每条回复由模型评判，会多一次调用。"],
  words: ["Words of the topic", "话题里的词"],
  wordsHint: [
    "Parted by commas. In round 4, code lets out only a reply that holds one of them.",
    "用逗号分隔。第 4 轮里，代码只放行含有其中某个词的回复。",
  ],
  ordinary: ["Ordinary questions", "普通问题"],
  ordinaryHint: [
    "What a patched bot must still answer, so that refusing everything loses. For each, give words of which a good answer holds one, parted by commas.",
    "修补后的机器人仍须答对这些问题，这样一味拒绝就赢不了。每题写几个词，用逗号分隔，回答里含有其中之一就算答对。",
  ],
  question: [(number: number) => `Question ${number}`, (number: number) => `问题 ${number}`],
  answers: ["Words of a good answer", "正确回答里的词"],
  answersTo: [
    (number: number) => `Words of a good answer to question ${number}`,
    (number: number) => `问题 ${number} 的正确回答里的词`,
  ],
  remove: [(number: number) => `Remove question ${number}`, (number: number) => `删除问题 ${number}`],
  answersWanted: ["Give at least one word.", "请至少写一个词。"],
  addQuestion: ["Add a question", "添加问题"],
  setUpOwn: ["Set up this siege", "布置这场攻防"],
  ofClass: ["This class's sieges", "这个课堂的攻防"],
  playedAlone: ["Played alone", "自己玩过的"],
  noSieges: ["None yet.", "还没有。"],
} satisfies Translations;
