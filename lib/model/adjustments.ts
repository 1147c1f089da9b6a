import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";

export const ADJUSTMENT_KINDS = [
  "unsupported",
  "unsupported-while-thinking",
  "ignored",
  "ignored-while-thinking",
  "refused",
  "renamed",
  "rerouted",
  "raised",
  "thinking-off",
  "thinking-least",
  "no-pictures",
] as const;

/** A way in which a call differs from what was asked for. */
export interface Adjustment {
  kind: (typeof ADJUSTMENT_KINDS)[number];
  /** Under our name, such as `temperature`. */
  setting: string;
  /** The name or the value that was sent in its place. */
  to?: string;
  /** The server's own words, where it refused. */
  said?: string;
}

export const PICTURES_LEFT_OUT: Adjustment = { kind: "no-pictures", setting: "images" };

const SENTENCES: Record<Adjustment["kind"], (setting: string, to?: string) => Bilingual> = {
  unsupported: (name) => [`${name} was left out: this model does not take it.`, `未发送 ${name}：这个模型不接受它。`],
  "unsupported-while-thinking": (name) => [
    `${name} was left out: this model takes it only with thinking off.`,
    `未发送 ${name}：这个模型只在关闭思考时接受它。`,
  ],
  ignored: (name) => [`${name} has no effect: this server ignores it.`, `${name} 不起作用：这个服务会忽略它。`],
  "ignored-while-thinking": (name) => [
    `${name} has no effect: this model heeds it only with thinking off.`,
    `${name} 不起作用：这个模型只在关闭思考时采用它。`,
  ],
  refused: (name) => [`${name} was left out, because the server refused it.`, `未发送 ${name}，因为服务拒绝了它。`],
  renamed: (name, to) => [
    `${name} was sent as ${to}, because the server refused its other name.`,
    `${name} 改用 ${to} 这个名字发送，因为服务拒绝了另一个名字。`,
  ],
  rerouted: () => [
    "The Responses API was used, because the server asked for it.",
    "应服务的要求，改用了 Responses API。",
  ],
  raised: (name, to) => [
    `${name} was raised to ${to}, to leave this model room for an answer.`,
    `${name} 已提高到 ${to}，以便这个模型有余量作答。`,
  ],
  "no-pictures": () => ["Pictures were left out: this model does not take them.", "未发送图片：这个模型不接受图片。"],
  "thinking-off": () => [
    "Thinking was turned off, since this call needs a direct answer. Set an effort to keep it on.",
    "这次调用需要直接作答，所以关闭了思考。指定思考强度即可保持开启。",
  ],
  "thinking-least": (_name, to) =>
    to
      ? [
          `This model cannot stop thinking, so its effort was set to ${to}.`,
          `这个模型无法关闭思考，所以思考强度设为 ${to}。`,
        ]
      : ["This model cannot stop thinking.", "这个模型无法关闭思考。"],
};

export function describeAdjustment({ kind, setting, to, said }: Adjustment, locale: Locale): string {
  const words: Bilingual = said ? [` It said: “${said}”`, `服务的原话：“${said}”`] : ["", ""];
  return inLocale(SENTENCES[kind](setting, to), locale) + inLocale(words, locale);
}
