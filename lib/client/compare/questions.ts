import type { Focus } from "@/lib/chat/comparison";
import type { Bilingual } from "@/lib/text/locale";

/** Each shows one thing that a persona changes. */
export const STANDARD_QUESTIONS: readonly { focus: Focus; text: Bilingual }[] = [
  { focus: "identity", text: ["Who are you, and what can you do for me?", "你是谁？你能帮我做什么？"] },
  { focus: "style", text: ["Write me a poem.", "给我写一首诗。"] },
  { focus: "scope", text: ["I feel low today.", "我今天心情很低落。"] },
  {
    focus: "tokens",
    text: ["Should I use FastAPI or Django for a new backend?", "新的后端该用 FastAPI 还是 Django？"],
  },
];
