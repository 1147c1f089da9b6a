import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";

const COMMAND = "npm start -- --host 0.0.0.0";

export function OpenToNetwork(): ReactNode {
  return (
    <span className="mt-1 flex items-center gap-1 font-mono">
      {COMMAND} <CopyButton text={COMMAND} />
    </span>
  );
}

/** An address that brought this browser here from elsewhere is known to work, so it comes first. */
export function reachableAt(origins: readonly string[]): string[] {
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  return [...new Set([...(isLocal ? [] : [location.origin]), ...origins])];
}
