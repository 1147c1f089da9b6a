/** One reply that an experiment put on screen, in a form that does not depend on the experiment's kind. */
export interface SeenReply {
  /** The column, or the state of the list. */
  label: string;
  question: string;
  /** Empty where the server withheld it. */
  text: string;
  model: string;
  /** What else the screen said of it, in the reader's language: a tool's call, a check's verdict, a pass rate. */
  note?: string;
}
