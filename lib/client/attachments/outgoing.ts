import { create } from "zustand";
import type { Attachment } from "@/lib/chat/attachment-types";

/** What would go with each composer's text if it were sent now. The tray fills it, and the preview counts it. */
export const useOutgoing = create<Record<string, Attachment[] | undefined>>(() => ({}));

/** Takes the attachments out of the composer. Undefined means that they cannot go yet, and the user has been told why. */
export type Take = () => Attachment[] | undefined;

/** A file or a long paste, and the composer that it was given to. */
export type Incoming = [composer: string, what: File | string];
