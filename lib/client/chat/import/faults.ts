export const MAX_CHAT_CHARACTERS = 64 * 1024 * 1024;
export const MAX_UNPACKED_BYTES = 4 * 1024 ** 3;

/** Why a file was not read, or not to its end. Each is a phrase in the import's table. */
export type Fault =
  | "unknown"
  | "blank"
  | "index"
  | "zipWithoutChats"
  | "zipBroken"
  | "zipLocked"
  | "zipMethod"
  | "zipTooLarge"
  | "cut"
  | "unreadable";

export class FileFault extends Error {
  constructor(readonly fault: Fault) {
    super(fault);
  }
}
