import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import type { ErrorCode } from "./codes";

export { type ErrorCode, oneOf } from "./codes";

export interface WireError {
  code: ErrorCode;
  message: string;
  /** Facts that let a client offer the way out, such as the current version after a conflict. */
  details?: Record<string, unknown>;
}

/** A failure that a user can read: its text names the cause and the way out. */
export class AppError extends Error {
  readonly details?: Record<string, unknown>;

  constructor(
    readonly code: ErrorCode,
    readonly status: number,
    readonly text: Bilingual,
    options: { cause?: unknown; details?: Record<string, unknown> } = {},
  ) {
    super(text[0], { cause: options.cause });
    this.details = options.details;
  }

  toWire(locale: Locale): WireError {
    return { code: this.code, message: inLocale(this.text, locale), ...(this.details && { details: this.details }) };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node or database error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function databaseBusy(cause?: unknown): AppError {
  const text: Bilingual = [
    "Another program keeps the database locked, so this was not saved. Let it finish or close it (a backup or a database browser, perhaps), then try again.",
    "另一个程序一直锁着数据库，因此未能保存。请等它完成或将其关闭（可能是备份程序或数据库浏览工具），然后重试。",
  ];
  return new AppError("database_busy", 503, text, { cause });
}

export function toAppError(cause: unknown): AppError {
  if (cause instanceof AppError) return cause;
  const reason = messageOf(cause);
  // SQLite adds detail after a second underscore, as in SQLITE_BUSY_SNAPSHOT.
  const code = (systemCode(cause) ?? "").split("_", 2).join("_");
  if (["ENOSPC", "EDQUOT", "SQLITE_FULL"].includes(code)) {
    const text: Bilingual = ["The disk is full. Free some space, then try again.", "磁盘已满。请腾出空间后重试。"];
    return new AppError("disk_full", 507, text, { cause });
  }
  // The second is PostgreSQL's lock_not_available.
  if (["SQLITE_BUSY", "55P03"].includes(code)) return databaseBusy(cause);
  if (["EROFS", "EACCES", "EPERM", "SQLITE_READONLY"].includes(code)) {
    const text: Bilingual = [
      `Soulscope may not write there (${reason}). Make the folder writable, or choose another with --workspace or --data.`,
      `Soulscope 没有写入权限（${reason}）。请让该文件夹可写，或用 --workspace、--data 另选一个。`,
    ];
    return new AppError("read_only", 500, text, { cause });
  }
  const text: Bilingual = [
    `Something failed inside Soulscope: ${reason}. Try again; the server's terminal has the details.`,
    `Soulscope 内部出错：${reason}。请重试；详情见服务器终端。`,
  ];
  return new AppError("internal", 500, text, { cause });
}
