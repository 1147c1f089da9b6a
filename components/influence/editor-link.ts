import { create } from "zustand";

/** `firm` is a click, a tap or a key. Without it the pointer only passes, and null is the pointer leaving. */
export type Point<Target> = (target: Target | null, firm?: boolean) => void;

/** Lines count from 1, in the editor's text as it is now. */
export interface EditorMarks {
  traced: readonly number[];
  lit?: number;
  /** The lit line is scrolled into view whenever this changes. */
  reveal?: string;
  onPoint: Point<number>;
}

interface EditorLink {
  /** Set while a persona's editor is on screen. */
  editor?: { personaId: string; text: string };
  /** Of the replies that are being explained, the one that was touched last. */
  owner?: string;
  marks?: EditorMarks;
}

/** All that "Why this?" and the editor know of each other. Either can load first, or not at all. */
export const useEditorLink = create<EditorLink>(() => ({}));
