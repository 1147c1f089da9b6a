import type { Persona } from "../persona";
import { toCardV2 } from "./card";
import { toModelfile } from "./modelfile";

export const EXPORT_FORMATS = {
  soul: { suffix: "SOUL.md", write: ({ source }: Persona): string => source },
  card: { suffix: "json", write: toCardV2 },
  modelfile: { suffix: "Modelfile", write: toModelfile },
};

export type ExportFormat = keyof typeof EXPORT_FORMATS;
