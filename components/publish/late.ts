import { preloadable } from "@/components/shell/lazy-part";

export const PublishDialog = preloadable(async () => (await import("./publish-dialog")).PublishDialog);
