import { AppError } from "@/lib/errors";
import { KEY_PREFIX } from "@/lib/publish/keys";
import type { Bilingual } from "@/lib/text/locale";

function signInRequired(): AppError {
  return new AppError("unauthorized", 401, [
    'This needs the owner\'s token. Open the link that Soulscope printed at start, or send "Authorization: Bearer TOKEN".',
    "此操作需要所有者的令牌。请打开 Soulscope 启动时显示的链接，或发送“Authorization: Bearer 令牌”。",
  ]);
}

export function notFor([english, chinese]: Bilingual): AppError {
  return new AppError("forbidden", 403, [
    `Only ${english} can do this. Go back to the Class page.`,
    `只有${chinese}可以这样做。请回到“课堂”页。`,
  ]);
}

export function visitorRequired(): AppError {
  return new AppError("unauthorized", 401, [
    'This is for a published persona\'s page, which sends "Authorization: Visitor SECRET". A program uses a key at /v1.',
    "这个接口供已发布人设的页面使用，需要发送“Authorization: Visitor 密语”。程序请用密钥调用 /v1。",
  ]);
}

/** For whoever is neither the owner nor a student. One who came with a key is not sent looking for the owner's token. */
export function refusalOf(request: Request): AppError {
  if (!request.headers.get("authorization")?.includes(` ${KEY_PREFIX}`)) return signInRequired();
  return new AppError("wrong_key", 401, [
    "That key is unknown or revoked, or is not for this address: a key works under /v1 only. Ask its owner for a new one.",
    "这个密钥不存在、已被吊销，或不能用于这个地址（密钥只能用于 /v1）。请向所有者要一个新的。",
  ]);
}

/** By what the request says of itself, since finding out who it is may be what failed. */
export function comesAsOutsider(request: Request): boolean {
  const authorization = request.headers.get("authorization") ?? "";
  return /^Visitor\b/i.test(authorization) || authorization.includes(` ${KEY_PREFIX}`);
}
