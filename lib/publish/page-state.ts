import type { VisitorTurn } from "./types";

/** All that a visitor's page is told. */
export interface PageState {
  name: string;
  avatar: string | null;
  greeting: string;
  starters: string[];
  retentionDays: number;
  /** Of the open conversation, oldest first. */
  turns: VisitorTurn[];
  /** A reply to this visitor is under way on this server, perhaps for another tab. */
  isAnswering: boolean;
}

/** What the server writes into a widget's script. `origins` is null while nothing is published there. */
export interface WidgetConfig {
  name: string;
  origins: string[] | null;
  locale: "en" | "zh";
}
