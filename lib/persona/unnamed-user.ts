import type { PersonaSettings } from "./format";

const USER = String.raw`\{\{\s*user\s*\}\}`;
const HELLO = String.raw`\b(?:hello|hi|hey|welcome(?: back)?|greetings|morning|afternoon|evening|there)|[你您]好[呀啊]?|欢迎(?:回来)?|嗨`;
/** "Hello, {{user}}." and "Hi {{user}}!" */
const AT_THE_END = new RegExp(`(?:[,，] ?|(?<=${HELLO}) ?)${USER}(?=[.,;!?…~—。，；！？～"”]|$)`, "gim");
/** "{{user}}, come in." */
const AT_THE_START = new RegExp(`(?<=^|[.!?] |["“。！？])${USER}[,，!！] ?(.?)`, "gim");

function withoutAddress(text: string): string {
  return text.replace(AT_THE_END, "").replace(AT_THE_START, (_, next: string) => next.toUpperCase());
}

/** Someone whose name is not known can be spoken of as "the user", but not called that. */
export function forUnnamedUser(settings: PersonaSettings): PersonaSettings {
  return {
    ...settings,
    greeting: settings.greeting && withoutAddress(settings.greeting),
    examples: settings.examples.map(({ user, assistant }) => ({ user, assistant: withoutAddress(assistant) })),
  };
}
