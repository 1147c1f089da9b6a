import { AppError } from "@/lib/errors";
import type { ClassRecord } from "./classes";

/** What an ended class holds is its result. A paused one may still save, since that costs nothing. */
export function requireNotEnded({ status }: ClassRecord): void {
  if (status !== "ended") return;
  throw new AppError("class_ended", 403, [
    "This class has ended, so nothing more is saved in it. Copy your text to keep it.",
    "课堂已经结束，不能再保存。如需保留，请复制你的文字。",
  ]);
}
