import { createContext, type RefObject } from "react";

interface WhyToggle {
  open: boolean;
  /** Closing gives the keyboard's focus back to the button. */
  toggle(): void;
  button: RefObject<HTMLButtonElement | null>;
}

/** Null where a reply cannot be explained. */
export const WhyToggleContext = createContext<WhyToggle | null>(null);
