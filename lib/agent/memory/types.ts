export const MAX_MEMORY_LENGTH = 500;
/** For one person and one persona. */
export const MAX_MEMORIES = 1000;

export interface Memory {
  id: string;
  text: string;
  createdAt: number;
}

export interface MemoryList {
  /** Oldest first. */
  memories: Memory[];
  /** Whether the persona's prompt has the memories section. */
  read: boolean;
}

export interface Remembered {
  memory: Memory;
  /** False when the same text was there already. */
  added: boolean;
}
