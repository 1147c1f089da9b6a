import type { Access } from "@/lib/http/access";
import type { App } from "./app";
import type { Handler } from "./dispatch";
import { textResponse } from "./responses";

/** Answers everything under /p/, and never rejects. */
export function visitorPages(_app: App, _access: Access): Handler {
  return async () => textResponse("Not found", 404);
}
