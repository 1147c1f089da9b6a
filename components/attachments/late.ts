import { preloadable } from "@/components/shell/lazy-part";

export const SentAttachments = preloadable(async () => (await import("./sent-attachments")).SentAttachments);
export const LeavingFiles = preloadable(
  async () => (await import("./leaving-files")).LeavingFiles,
  () => null,
);
