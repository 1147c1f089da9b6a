import type { Outlook } from "@/lib/publish/author-types";
import type { Grant } from "@/lib/publish/types";

/** What a press of Publish would put on the air. */
export interface Proposal {
  outlook: Outlook;
  grants: Grant[];
  /** From those of the last release. */
  grantsDiffer: boolean;
  setGrants(grants: Grant[]): void;
  publish(): Promise<void>;
}
