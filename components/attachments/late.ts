import { preloadable } from "@/components/shell/lazy-part";

export const SentAttachments = preloadable(async () => (await import("./sent-attachments")).SentAttachments);
export const EditTray = preloadable(async () => (await import("./edit-tray")).EditTray);
