import type { Database } from "@/lib/db/schema";
import type { EmbeddedModels } from "@/lib/model/embedded/types";
import type { Models } from "@/lib/model/types";
import type { AppOptions } from "./options";

/** The long-lived parts that every route and command shares. */
export interface App {
  options: AppOptions;
  db: Database;
  models: Models;
  embedded: EmbeddedModels;
  close(): Promise<void>;
}
