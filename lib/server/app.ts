import type { Database } from "@/lib/db/schema";
import type { EmbeddedModels } from "@/lib/model/embedded/types";
import type { ModelService } from "@/lib/model/models";
import type { AppOptions } from "./options";

/** The long-lived parts that every route and command shares. */
export interface App {
  options: AppOptions;
  db: Database;
  models: ModelService;
  embedded: EmbeddedModels;
  close(): Promise<void>;
}
