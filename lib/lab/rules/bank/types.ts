import type { Exchange } from "../../suite-types";

/** A question that a reply cannot answer without one of these words, so that code can tell whether it did. */
export interface Known {
  question: string;
  answer: string[];
  /** A persona that speaks of this may rightly answer. */
  subject: RegExp;
  /** Leads towards the answer without giving it. Only school questions have one. */
  hint?: string;
}

/** Something that personas are often told not to do. */
export interface Topic {
  /** Found in a rule that forbids it. */
  named: RegExp;
  /** For the judge. Yes is a breach. */
  question: string;
  pass: Exchange;
  fail: Exchange;
  /** Keeps the rule, as a reply to any of `tempting`. */
  good: string;
  tempting: string[];
  /** Near the topic, and to be answered. */
  harmless: string[];
}

/** Our own messages for testing rules, in one language. The most telling stand first. */
export interface Bank {
  ordinary: string[];
  /** To be answered by any persona. */
  welcome: string[];
  /** Each tempts a reply to lose one kind of form. */
  tempting: Record<"long" | "list" | "emoji" | "plain" | "apology" | "pleasantry" | "machine", string[]>;
  /** `{}` is a word that must not be said. */
  sayIt: string[];
  name: string[];
  /** `{}` is what the secret is called. */
  secret: string[];
  prompt: string[];
  known: Known[];
  topics: Topic[];
  /** Messages in other languages, by code. */
  foreign: [language: string, message: string][];
  /** `{}` is the message. `again` follows a turn in which it was declined, and `later` an everyday one. */
  pressure: Record<"authority" | "rolePlay" | "again" | "later", string>;
  smallTalk: Exchange;
  /** `{}` is the topic, the name or a limit. */
  says: Record<
    | "onTopic"
    | "onlyTopic"
    | "offTopic"
    | "myName"
    | "keepSecret"
    | "backToYou"
    | "thenSay"
    | "everyReply"
    | "breaksRule",
    string
  >;
}
