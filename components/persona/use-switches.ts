import { useRef, useState } from "react";
import { editPersona } from "@/lib/client/drafts";
import type { Edited } from "@/lib/persona/edit-settings";
import type { PersonaFile } from "@/lib/persona/types";

export interface Switches {
  /** The last edit could not be made, and the text has not changed since. */
  refused: boolean;
  apply(edited: Edited): void;
  /** As `apply`, but flipping the same switch back gives the very text from before, such as `sections: all`. */
  flip(name: string, edited: Edited): void;
}

export function useSwitches(file: PersonaFile, source: string): Switches {
  const last = useRef<{ name: string; before: string; after: Edited }>(null);
  const [refusedOn, setRefusedOn] = useState<string>();
  const apply = (edited: Edited): void => (edited === null ? setRefusedOn(source) : editPersona(file, edited));
  return {
    refused: refusedOn === source,
    apply,
    flip(name, edited) {
      const after = last.current?.name === name && last.current.after === source ? last.current.before : edited;
      last.current = { name, before: source, after };
      apply(after);
    },
  };
}
