import { create } from "zustand";

export const PANEL_TABS = ["persona", "request"] as const;
export type PanelTab = (typeof PANEL_TABS)[number];

interface PanelView {
  tab: PanelTab;
  /** The reply whose request is shown. Null is the next request. */
  answerId: string | null;
  /** Counts the calls of `showPanel`. The chat page decides what opening means at its width. */
  openings: number;
}

export const usePanelView = create<PanelView>(() => ({ tab: "persona", answerId: null, openings: 0 }));

export function showPanel(tab: PanelTab, answerId: string | null = null): void {
  usePanelView.setState(({ openings }) => ({ tab, answerId, openings: openings + 1 }));
}
