import { createContext } from "react";
import type { Drawing } from "./diagram/drawing";

export interface Fences {
  /** Every fence is shown as code, as in a question. */
  asCode?: boolean;
  /** For a file, where nothing can be loaded or pressed: the diagrams, by their source. */
  drawings?: ReadonlyMap<string, Drawing>;
}

export const FencesContext = createContext<Fences>({});
