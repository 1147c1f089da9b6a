import type { Completion } from "@/components/chat/composer";
import { COMMANDS } from "@/lib/chat/commands";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { useAbilities } from "@/lib/client/queries/abilities";
import { chatText } from "@/lib/client/translations/chat";
import { rememberText } from "@/lib/client/translations/remember";

/** The app's own commands, then the skills and teams that are on. A command wins over a skill of its name. */
export function useCompletions(): Completion[] {
  const t = useText(chatText);
  const { command } = useText(rememberText);
  const { skills = [], teams = [] } = useAbilities().data ?? {};
  const own: Completion[] = [
    ...COMMANDS.map((name) => ({ word: `/${name}`, description: t[name], complete: true })),
    ...(useRole() === "owner" ? [{ word: "/remember", description: command }] : []),
  ];
  const others = [...skills, ...teams].flatMap(({ on, word, description = "" }) =>
    on && word && !own.some((taken) => taken.word === word.toLowerCase()) ? { word, description } : [],
  );
  return [...own, ...others];
}
