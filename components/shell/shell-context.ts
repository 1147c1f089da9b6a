import { createContext, use } from "react";
import type { Theme } from "@/lib/client/appearance";

export type Overlay = "sidebar" | "palette" | "shortcuts";

interface Shell {
  theme: Theme;
  setTheme(theme: Theme): void;
  switchLanguage(): void;
  /** One at a time. With none, it closes the one that is open. */
  show(overlay?: Overlay): void;
}

export const ShellContext = createContext<Shell | null>(null);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error("useShell needs the app's Frame around it.");
  return shell;
}
