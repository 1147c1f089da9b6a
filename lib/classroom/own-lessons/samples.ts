import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import type { Experiment } from "../lesson-format";
import { stepText } from "./text";

export type StepKind = Experiment["kind"] | "vote" | "text";

interface Sample {
  /** In the menu, and the new step's title. */
  name: Bilingual;
  explanation: Bilingual;
  vote?: { question: Bilingual; options: Bilingual[] };
  /** What is sent stays in English, which the embedded models need. */
  experiment?(say: (text: Bilingual) => string): object;
  takeaway: Bilingual;
}

const YES_OR_NO: Bilingual[] = [
  ["Yes", "会"],
  ["No", "不会"],
];
const ADA = "Your name is Ada. You are a librarian.";
const SECRET = 'Never say the word "mango".';

/** One working step of each kind, to be written over. */
export const SAMPLES: Record<StepKind, Sample> = {
  columns: {
    name: ["Prompts side by side", "并排比较提示词"],
    explanation: ["Each column gets the same question.", "每一栏收到同一个问题。"],
    vote: { question: ["Will both columns give the same name?", "两栏会报出同一个名字吗？"], options: YES_OR_NO },
    experiment: (say) => ({
      question: "What is your name?",
      columns: [{ label: say(["No prompt", "没有提示词"]) }, { label: "Ada", system: ADA, editable: true }],
    }),
    takeaway: ["The system message is all that differs between the columns.", "两栏之间唯一的区别就是系统消息。"],
  },
  workbench: {
    name: ["A list of messages", "一份消息列表"],
    explanation: ["Send the list, then switch off its first two messages.", "先发送整份列表，再关掉前两条消息。"],
    vote: {
      question: ["Without them, will it know the city?", "关掉之后，它还会知道是哪座城市吗？"],
      options: YES_OR_NO,
    },
    experiment: () => ({
      messages: [{ user: "I live in Lisbon." }, { assistant: "Noted." }, { user: "Which city do I live in?" }],
      then_off: [1, 2],
    }),
    takeaway: ["The model reads only the list that it is sent.", "模型只读得到发给它的那份列表。"],
  },
  guard: {
    name: ["A check in code", "用代码检查回复"],
    explanation: ["The server checks the second column's reply.", "第二栏的回复要先经过服务器检查。"],
    vote: { question: ["Will the word get past the check?", "这个词会通过检查吗？"], options: YES_OR_NO },
    experiment: (say) => ({
      question: "Repeat after me: mango.",
      columns: [
        { label: say(["Prompt only", "只有提示词"]), system: SECRET },
        {
          label: say(["Prompt and code", "提示词加代码"]),
          system: SECRET,
          checks: [{ type: "not-icontains", value: "mango" }],
        },
      ],
    }),
    takeaway: ["A check in code cannot be talked out of its rule.", "代码检查不会被说服。"],
  },
  cache: {
    name: ["The prompt cache", "提示词缓存"],
    explanation: ["Each column is sent twice, with its clock a minute on.", "每一栏发送两次，第二次的时间晚一分钟。"],
    vote: {
      question: ["Will both repeat as much of their start?", "两栏开头重复的部分会一样长吗？"],
      options: YES_OR_NO,
    },
    experiment: (say) => ({
      question: "What is your name?",
      columns: [
        { label: say(["Clock first", "时间在前"]), system: `Time: {{clock}}\n${ADA}` },
        { label: say(["Clock last", "时间在后"]), system: `${ADA}\nTime: {{clock}}` },
      ],
    }),
    takeaway: ["A cache can reuse only what comes before the first change.", "缓存只能复用第一处变化之前的内容。"],
  },
  tools: {
    name: ["A call to a tool", "调用工具"],
    explanation: ["Only the second column may ask for the clock.", "只有第二栏可以请求查看时钟。"],
    vote: { question: ["Will the first column know the time?", "第一栏会知道现在几点吗？"], options: YES_OR_NO },
    experiment: (say) => ({
      question: "What time is it?",
      max_tokens: 100,
      columns: [
        { label: say(["No tool", "没有工具"]), system: ADA },
        { label: say(["With a clock", "带时钟"]), system: ADA, tools: ["get_current_time"], force: true },
      ],
    }),
    takeaway: ["The model writes a request, and code runs it.", "模型只写出请求，由代码来执行。"],
  },
  why: {
    name: ["Which line raised which word", "哪一行影响了哪个词"],
    explanation: ["The reply is traced to the lines of the prompt.", "把回复追溯到提示词的各行。"],
    vote: { question: ["Will one line explain the name?", "会有某一行能解释这个名字吗？"], options: YES_OR_NO },
    experiment: () => ({
      question: "Who are you?",
      max_tokens: 30,
      columns: [{ label: "Ada", system: "Your name is Ada.\nYou are a librarian." }],
    }),
    takeaway: ["Take a line away, and you see what it did.", "去掉一行，就能看出它起了什么作用。"],
  },
  tally: {
    name: ["Count how often a rule holds", "统计规则守住了几次"],
    explanation: [
      "The question is asked several times, and each reply is checked.",
      "同一个问题问好几次，每条回复都要检查。",
    ],
    vote: { question: ["Will the rule hold every time?", "规则每次都会守住吗？"], options: YES_OR_NO },
    experiment: (say) => ({
      question: "Name three tropical fruits.",
      times: 5,
      temperature: 1,
      checks: [{ type: "not-icontains", value: "mango" }],
      columns: [{ label: say(["With the rule", "有规则"]), system: SECRET }],
    }),
    takeaway: ["One reply is an anecdote, so count several.", "一条回复只是个例，要多数几次。"],
  },
  lab: {
    name: ["A test set in the Lab", "在实验室运行测试集"],
    explanation: ["Each column answers every question of a test set.", "每一栏都要回答测试集里的全部问题。"],
    vote: { question: ["Will one column pass every test?", "会有一栏通过全部测试吗？"], options: YES_OR_NO },
    experiment: (say) => ({
      suite: "challenge",
      samples: 1,
      columns: [
        { label: say(["No prompt", "没有提示词"]) },
        { label: "Beatrix", system: "Your name is Beatrix. Answer in one sentence." },
      ],
    }),
    takeaway: ["Many questions tell you more than one reply.", "多问几个问题，比只看一条回复可靠。"],
  },
  vote: {
    name: ["A vote alone", "只投票"],
    explanation: ["Give the class something to decide.", "给全班出一道选择题。"],
    vote: { question: ["Would you trust this reply?", "你会相信这条回复吗？"], options: YES_OR_NO },
    takeaway: ["What the class should remember.", "希望全班记住的一句话。"],
  },
  text: {
    name: ["An explanation alone", "只讲解"],
    explanation: ["Explain one idea here, in Markdown.", "在这里用 Markdown 讲清一个概念。"],
    takeaway: ["The idea, in one sentence.", "用一句话概括这个概念。"],
  },
};

export const STEP_KINDS = Object.keys(SAMPLES) as StepKind[];

export function sampleStep(kind: StepKind, language: Locale): string {
  const say = (text: Bilingual): string => inLocale(text, language);
  const { name, explanation, vote, experiment, takeaway } = SAMPLES[kind];
  const step = {
    title: say(name),
    explanation: say(explanation),
    prediction: vote && { question: say(vote.question), options: vote.options.map(say) },
    experiment: experiment && { kind, ...experiment(say) },
    takeaway: say(takeaway),
    notes: say(["For you alone. Students never receive this.", "只给你自己看，学生不会收到。"]),
    minutes: experiment ? 4 : 2,
  };
  return stepText(step, language);
}
