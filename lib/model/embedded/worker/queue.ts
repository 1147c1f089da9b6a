import { RequestError } from "./request";

export const MAX_WAITING = 256;

interface Waiter {
  /** Told its place whenever that changes, and 0 when its turn has come. */
  onPosition?(position: number): void;
}

/** First come, first served. A request that is served at once hears nothing of a queue. */
export class Queue<Item extends Waiter> {
  private readonly places = new Map<Item, number>();

  get items(): Item[] {
    return [...this.places.keys()];
  }

  add(item: Item): void {
    if (this.places.size >= MAX_WAITING) {
      throw new RequestError(429, "rate_limit_exceeded", `${MAX_WAITING} requests are waiting. Try again shortly.`);
    }
    this.places.set(item, 0);
  }

  /** False if it was not waiting. */
  remove(item: Item): boolean {
    if (this.places.get(item)) item.onPosition?.(0);
    return this.places.delete(item);
  }

  announce(): void {
    for (const [index, item] of this.items.entries()) {
      if (this.places.get(item) !== index + 1) item.onPosition?.(index + 1);
      this.places.set(item, index + 1);
    }
  }
}
