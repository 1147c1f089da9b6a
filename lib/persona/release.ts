import type { ModelChoice } from "@/lib/model/types";

/** A persona as it was published, with all that shapes its prompt and nothing about its owner. */
export interface Release {
  format: 1;
  /** Its id at that moment. */
  persona: string;
  name: string;
  source: string;
  /** The wording and `config.yaml`, by path. */
  files: Record<string, string>;
  model: ModelChoice;
  /** The only tools that it can have, by name. */
  tools: string[];
  /** Add-ons that are left out. */
  omit: string[];
}
