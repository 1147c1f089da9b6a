import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { z } from "@/lib/text/schema";
import { getPublication } from "./publications";

const MAX_ORIGINS = 50;
const LOCAL = /^(localhost|[\d.]+|\[::1\])([:/]|$)/i;

export const settingsSchema = z.object({
  limits: z
    .object({
      dailyTokens: z.int().min(0).max(1e12),
      callsPerMinute: z.int().min(1).max(10_000),
      replyTokens: z.int().min(16).max(32_000),
      atOnce: z.int().min(1).max(500),
    })
    .partial()
    .optional(),
  origins: z.array(z.string().max(2000)).max(MAX_ORIGINS).optional(),
  retentionDays: z.int().min(1).max(365).optional(),
});

/** People paste a page's whole address, or a bare name. The result goes into headers, so nothing else passes. */
export function toOrigin(typed: string): string {
  const text = typed.trim();
  const address = /^[a-z][\w+.-]*:\/\//i.test(text) ? text : `${LOCAL.test(text) ? "http" : "https"}://${text}`;
  const origin = URL.canParse(address) ? new URL(address).origin : "";
  if (/^https?:\/\/([a-z\d-]+(\.[a-z\d-]+)*|\[[\da-f:]+\])(:\d+)?$/.test(origin)) return origin;
  throw new AppError("bad_request", 400, [
    `"${text}" is not a site's address. Write each site in full, such as https://shop.example.org, with no wildcard.`,
    `“${text}”不是网站地址。请逐个写出完整地址，例如 https://shop.example.org，不能使用通配符。`,
  ]);
}

export function changeSettings(db: Database, id: string, change: z.infer<typeof settingsSchema>): Promise<void> {
  const origins = change.origins && [...new Set(change.origins.filter((text) => text.trim()).map(toOrigin))];
  return db.transaction().execute(async (transaction) => {
    // The row is locked first, so that two tabs' changes both stay.
    await transaction.updateTable("publications").set({ id }).where("id", "=", id).execute();
    const { settings: old } = await getPublication(transaction, id);
    const settings = {
      ...old,
      limits: { ...old.limits, ...change.limits },
      origins: origins ?? old.origins,
      retentionDays: change.retentionDays ?? old.retentionDays,
    };
    await transaction
      .updateTable("publications")
      .set({ settings: JSON.stringify(settings) })
      .where("id", "=", id)
      .execute();
  });
}
