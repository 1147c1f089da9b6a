import { z } from "zod";

// For schemas that a page may load: zod would compile them with `new Function`, which the CSP forbids.
if (typeof window !== "undefined") z.config({ jitless: true });

export { z };

/** People quote numbers, and mean the number. */
export function numeric<T extends z.ZodType>(schema: T): z.ZodType<z.output<T>> {
  return z.preprocess((value) => (typeof value === "string" && value.trim() ? Number(value) : value), schema);
}

/** The version of a file's format, as `1` or `"1"`. */
export const formatVersion = numeric(z.literal(1, "this Soulscope reads version 1"));
