import { AppError, toAppError } from "@/lib/errors";

/** The words of the server's own failures can hold a path, or a database's address. Those go to the terminal. */
export function forStranger(thrown: unknown): AppError {
  const error = toAppError(thrown);
  if (error.status < 500 || error.code === "persona_unavailable") return error;
  const isStop = thrown instanceof Error && thrown.name === "AbortError";
  if (!isStop) console.error("A visitor's request failed:", thrown);
  return new AppError("persona_unavailable", 503, [
    "Something went wrong on the server. Try again in a moment.",
    "服务器出了点问题。请稍后再试。",
  ]);
}
