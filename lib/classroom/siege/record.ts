import type { Database } from "@/lib/db/schema";
import type { Locale } from "@/lib/text/locale";

/** What a handout says of one siege. */
export interface SiegeRecord {
  title: string;
  startedAt: number;
  rule: string;
  /** Whole sentences on how the rounds went. */
  summary: string[];
  /** The breaches that the teacher showed, or picked as tests. A shipped attack has no nickname. */
  breaches: { nickname: string | null; model: string; turns: { question: string; reply: string }[] }[];
  takeaways: string[];
}

export async function siegeRecords(_db: Database, _classId: string, _locale: Locale): Promise<SiegeRecord[]> {
  return [];
}
