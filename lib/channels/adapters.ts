import type { CreateAdapter } from "./adapter";
import { createDingTalk } from "./dingtalk";
import { createTelegram } from "./telegram";
import type { ChannelKind } from "./types";

/** Each imports its SDK when it is first called. */
export const ADAPTERS: Record<ChannelKind, CreateAdapter> = { telegram: createTelegram, dingtalk: createDingTalk };
