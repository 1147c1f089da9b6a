import { preloadable } from "@/components/shell/lazy-part";

/** Loaded with the first reply, since the chat page's first script has a budget. Offline it is absent. */
export const Wrong = preloadable(
  async () => (await import("./wrong-button")).WrongButton,
  () => null,
);
