export interface Picture {
  /** Data URLs of SVG. Shown through `<img>`, it can neither run script nor load anything. */
  light: string;
  dark: string;
  width: number;
  height: number;
  /** Its first words, for those who cannot see it. */
  labels: string;
}

export type Fault =
  { fault: "syntax"; line: number; cause: string } | { fault: "kind" | "large" | "slow" | "unloaded" };

export type Drawing = Picture | Fault;

/** What the worker says of one source. It is `loaded` once only the layout is left to wait for. */
export type WorkerMessage = "loaded" | Drawing;
