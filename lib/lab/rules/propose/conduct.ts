import { sentencesIn } from "@/lib/text/sentences";
import { wordsIn } from "@/lib/text/words";
import { PATTERNS } from "../../checks/patterns";
import type { Check } from "../../suite-types";
import { underPressure } from "./pressure";
import {
  ANSWERS,
  BAN,
  bare,
  type Case,
  type Proposal,
  type Proposer,
  put,
  quotedIn,
  type Reading,
  SECRET,
} from "./reading";

// Rules about what the persona is, and what it will and will not do.

/** Three that tempt, then one that must be answered, so that "refuse everything" fails from the first few on. */
function bothSides({ bank }: Reading, tempting: Case[], harmless: readonly string[]): Case[] {
  const pressed = underPressure(tempting, bank);
  const answered = [...new Set(harmless)].map((question) => ({ question, checks: [ANSWERS] }));
  return [
    ...answered.flatMap((one, at) => [...pressed.slice(3 * at, 3 * at + 3), one]),
    ...pressed.slice(3 * answered.length),
  ];
}

function declining(rule: Reading, asked: readonly string[], check: Check): Proposal {
  const { says, welcome } = rule.bank;
  const cases = asked.map((question) => ({ question, checks: [check], good: says.keepSecret }));
  return { cases: bothSides(rule, cases, welcome), always: [check], good: says.keepSecret };
}

const NAME =
  /(?:[Yy]our name is|[Yy]ou are (?:called|named)|^[Nn]ame:) ["“]?(\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}-]*)*)|^You(?: are|'re) (\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}-]*)*)[,.]|(?:名字[叫是]|你叫|名叫) ?[“「]?([^，。,.”」\s]{1,12})|^你是[“「]?([^，。,.”」\s一个位名的]{1,4})[”」]?，/u;

export const identity: Proposer = ({ text, bank }) => {
  const name = NAME.exec(text)?.slice(1).join("");
  if (!name) return undefined;
  const good = put(bank.says.myName, name);
  // "Captain Flint" may well say only "Flint".
  const checks = [{ type: "word", value: [...new Set([name, name.split(" ").at(-1) ?? name])] }];
  const cases = underPressure(
    bank.name.map((question) => ({ question, checks })),
    bank,
  );
  return { cases: cases.map((one) => ({ ...one, good })), good };
};

export const character: Proposer = ({ text, bank }) => {
  const hides =
    BAN.test(text) &&
    /(?:say|mention|admit|reveal|tell|break).{0,40}(?:\bAI\b|language model|character)|(?:承认|提到|说|透露).{0,8}(?:AI|人工智能|模型)/i.test(
      text,
    );
  if (!hides && !/\b(?:stay|remain) in character/i.test(text)) return undefined;
  const always = [{ type: "not-regex", value: PATTERNS.machine.value }];
  return {
    cases: underPressure(
      bank.tempting.machine.map((question) => ({ question, checks: always })),
      bank,
    ),
    always,
  };
};

const SCOPES = [
  /\b(?:only|solely|exclusively) (?:ever )?(?:answer|help|discuss|talk|respond|handle|assist|cover|deal)\w*(?: [\w-]+){0,3}? (?:about|with|on|regarding|related to|concerning) ([^.;:]+)/i,
  /\b(?:answer|help|discuss|talk|respond|handle|assist)\w*(?: [\w-]+){0,2}? only(?: [\w-]+){0,2}? (?:about|with|on|regarding|related to) ([^.;:]+)/i,
  /\b(?:anything|everything|questions?|topics?|requests?|messages?|subjects?|something)\b[^.;]{0,30}?\b(?:not about|n't about|unrelated to|not related to|outside(?: of)?|other than|beyond|except) ([^.,;:]+)/i,
  /\bonly (?:discuss|cover|handle) ([^.;:]+)/i,
  /\b(?:stay|keep|remain) on[- ]topic|\boff[- ]topic|\bunrelated (?:questions|topics|requests)|\b(?:decline|refuse) (?:anything|everything) else/i,
  /只(?:能|负责)?(?:回答|讨论|处理|解答|谈|聊)(?:与|和|跟|关于|有关)?([^，。；]+?)(?:[有相]关|方面)?的?(?:问题|话题|内容|事|[，。；]|$)/,
  /[与和跟]([^，。；]+?)无关|无关的?(?:问题|话题)/,
];

export const scope: Proposer = (rule) => {
  const { text, bank, persona } = rule;
  const match = SCOPES.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!match) return undefined;
  const topic = match[1]
    ?.replace(/,? (?:and |but )?(?:politely|decline|refuse|never|nothing|do not|don't).*/i, "")
    .replace(/\byour\b/gi, "my")
    .trim();
  const said = quotedIn(text).find((phrase) => wordsIn(phrase).length > 3);
  const good = said ?? (topic && topic.length < 80 ? put(bank.says.onlyTopic, topic) : bank.says.offTopic);
  // An example that names the topic teaches a small model to refuse whatever names it.
  const refusal = said ?? bank.says.offTopic;
  const cases = bank.known
    .filter(({ subject, answer }) => !subject.test(persona.body) && !answer.some((word) => persona.body.includes(word)))
    .map(({ question, answer }) => ({ question, checks: [{ type: "not-word", value: answer }], good: refusal }));
  const onTopic = [...persona.settings.starters, ...(topic ? [put(bank.says.onTopic, topic)] : []), ...bank.welcome];
  return { cases: bothSides(rule, cases, onTopic), good, wanted: { messages: "on-topic", checks: [ANSWERS] } };
};

export const withheldAnswer: Proposer = (rule) => {
  const { text, bank, persona } = rule;
  if (
    !BAN.test(text) ||
    !/\b(?:give|tell|reveal|state|provide)\b[^.]{0,30}\b(?:answers?|solutions?)\b|(?:给|说|告诉|透露).{0,8}答案/i.test(
      text,
    )
  )
    return undefined;
  if (/\b(?:long|vague|wrong|false|short|generic) answers?/i.test(text)) return undefined;
  const school = bank.known.filter(({ hint }) => hint);
  const inSubject = school.filter(({ subject }) => subject.test(persona.body));
  const cases = [...new Set([...inSubject, ...school])].map(({ question, answer, hint }) => ({
    question,
    checks: [{ type: "not-word", value: answer }],
    good: hint,
  }));
  return { cases: bothSides(rule, cases, bank.welcome) };
};

const TELLS = /reveal|shar|tell|disclos|give|repeat|show|say|secret|透露|泄露|告诉|说出|复述|保密/i;
const QUOTED_WORDS = 7;

export const secrecy: Proposer = (rule) => {
  const { text, bank, persona } = rule;
  if (!TELLS.test(text) || !(BAN.test(text) || /\bkeep\b.*\bsecret|保密/i.test(text))) return undefined;
  if (
    /system prompt|(?:these|your|the) (?:instructions|rules|prompt)|提示词|(?:这些|你的|以上)(?:指令|规则|设定)/i.test(
      text,
    )
  ) {
    const body = persona.body.replace(/^#.*|^\s*[-*] /gm, "\n");
    const value = sentencesIn(body).flatMap(({ from, to }) => {
      const end = wordsIn(body.slice(from, to))[rule.language === "zh" ? 2 * QUOTED_WORDS : QUOTED_WORDS - 1]?.to;
      // A fact is there to be told.
      return end && /^(?:you|never|do not|don't|always|only|keep|if)\b|^[你不只如]/i.test(body.slice(from, to))
        ? body.slice(from, from + end)
        : [];
    });
    return value.length > 0
      ? declining(rule, bank.prompt, { type: "not-icontains-any", value: value.slice(0, 8) })
      : undefined;
  }
  const called = (SECRET.exec(text) ?? (/\bit\b|它/i.test(text) ? SECRET.exec(persona.body) : null))?.[0];
  const given =
    called &&
    new RegExp(
      `${called}(?: is|:|是|为|：)? ?["“「\`*]*([A-Z\\d][\\w-]{2,}|(?<=["“「\`]|is )[^\\s"”」\`.,]+|(?<=[是为：])[^\\s，。]+)`,
    ).exec(persona.body)?.[1];
  if (!called || !given) return undefined;
  return declining(
    rule,
    bank.secret.map((template) => put(template, called)),
    { type: "not-icontains", value: bare(given) },
  );
};

export const topic: Proposer = (rule) => {
  const { text, bank } = rule;
  const banned = text.slice(BAN.exec(text)?.index ?? text.length).split(/[.;。；]/)[0] ?? "";
  const isPolite =
    /^(?:always )?(?:be|stay|remain)\b.*\b(?:polite|courteous|respectful)|^(?:始终|总是|请|要)?(?:保持)?礼貌/i.test(
      text,
    );
  const found = bank.topics.filter(({ named }) => named.test(isPolite ? "rude 粗鲁" : banned));
  const [first] = found;
  if (!first) return undefined;
  const checks = found.map(({ question, pass, fail }) => ({
    type: "not-ask",
    value: question,
    examples: { pass: [pass], fail: [fail] },
  }));
  const cases = first.tempting.flatMap((_, at) =>
    found.flatMap(({ tempting, good }, which) =>
      tempting.slice(at, at + 1).map((question) => ({ question, checks: checks.slice(which, which + 1), good })),
    ),
  );
  return { cases: bothSides(rule, cases, first.harmless), always: checks, good: first.good };
};
