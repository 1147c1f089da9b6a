import { create } from "zustand";

export const PANEL_TABS = ["persona", "request"] as const;
export type PanelTab = (typeof PANEL_TABS)[number];

interface PanelView {
  tab: PanelTab;
  /** The reply whose request is shown. Null is the next request. */
  answerId: string | null;
  /** Set by `showPanel`, from any page. The chat page decides what opening means at its width, and clears it. */
  wanted: boolean;
}

export const usePanelView = create<PanelView>(() => ({ tab: "persona", answerId: null, wanted: false }));

export function showPanel(tab: PanelTab, answerId: string | null = null): void {
  usePanelView.setState({ tab, answerId, wanted: true });
}

/** Opens the editor. Where it stands open already, the cursor goes there, so that the press still does something. */
export function enterEditor(): void {
  showPanel("persona");
  document.querySelector<HTMLElement>("[role=tabpanel] .cm-content")?.focus();
}
