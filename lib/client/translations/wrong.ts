import type { Translations } from "../locale";

export const wrongText = { wrong: ["This is wrong", "这不对"] } satisfies Translations;
