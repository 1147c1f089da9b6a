import type { Services } from "@/lib/agent/input";
import { AppError, toAppError } from "@/lib/errors";
import type { Models } from "@/lib/model/types";
import { countCall, requireOpen, reserve } from "./budget";
import type { Queue } from "./fair-queue";
import { onTerms } from "./metering";
import type { Seat } from "./students";

/** What metering needs of the classroom. */
interface Meter {
  services: Services;
  queueOf(classId: string): Queue;
  changed(classId: string, audience: "board"): void;
}

function forStudents(thrown: unknown): AppError {
  const error = toAppError(thrown);
  const { code, status, text } = error;
  if (code === "database_down") return error;
  if (code === "context_overflow") {
    return new AppError(code, status, [
      "That is too long for the model. Shorten it, or start a new chat.",
      "内容对这个模型来说太长了。请缩短，或新建对话。",
    ]);
  }
  if (code === "pictures_unsupported") {
    return new AppError(code, status, [
      "The class's model cannot see pictures. Edit the question to leave the picture out.",
      "课堂使用的模型看不了图片。请编辑问题并去掉图片。",
    ]);
  }
  console.error(`A student's call failed: ${text[0]}`);
  return new AppError(code === "stream_cut" ? code : "class_model_failed", 502, [
    `The class's model failed (${code}). Retry, and tell your teacher if it goes on.`,
    `课堂使用的模型出错了（${code}）。请重试；若一直如此，请告诉老师。`,
  ]);
}

/** A student always gets the teacher's default model. A challenge was counted once for all its calls, and its judge may name a format. */
export function meteredModels(classroom: Meter, seat: Seat, { isChallenge = false } = {}): Models {
  const { db, models } = classroom.services;
  const { student, room } = seat;
  return onTerms(models, {
    replyTokens: room.limits.replyTokens,
    keepsFormat: isChallenge,
    reword: forStudents,
    async admit(call) {
      if (call === 0) requireOpen(room);
      if (!isChallenge) await countCall(db, seat);
    },
    serve: (signal, work) => classroom.queueOf(room.id).serve(student.id, room.limits.atOnce, signal, work),
    async reserve(tokens, ofHistory) {
      const settle = await reserve(db, student.id, tokens, ofHistory);
      return (used) => settle(used).then(() => classroom.changed(room.id, "board"));
    },
  });
}
