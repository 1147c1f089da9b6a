import type { LlamaContext, LlamaContextSequence as Sequence, Token } from "node-llama-cpp";
import { covers, type Owner, type Whose } from "../prompt-cache";
import type { Shape } from "./capacity";
import { type States, sameChat } from "./states";

/** A match this short is only the template's opening, and not worth erasing another prompt for. */
const MIN_USEFUL_PREFIX = 8;
/** Nor is a small part of a long prompt: a sub-agent would erase the turn that is waiting for it. */
const MIN_KEPT_SHARE = 0.25;
/** Fewer tokens than this are read about as quickly as a file is. */
const MIN_GAIN = 24;
/** A token is loaded about this many times as quickly as it is read. */
const LOAD_SPEEDUP = 40;

export interface Slot {
  sequence: Sequence;
  /** Whose text it holds. Without one, nothing of it is kept on disk. */
  owner?: Owner;
  busy: boolean;
  usedAt: number;
}

/** A way to come by the first `tokens` of a prompt without reading them. */
export interface Shortcut {
  tokens: number;
  take(): Promise<void>;
}

export function sharedPrefix(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The sequences of a context, what each holds, and how that gets there from a file or from a neighbour. */
export class Slots {
  /** In the order of their sequences' ids. */
  all: Slot[] = [];
  shape: Shape = { sequences: 0, tokens: 0 };
  private context: LlamaContext | undefined;

  /** `states` is null for a model whose state cannot be cut short, and so cannot be shared. */
  constructor(
    private readonly createContext: (shape: Shape) => Promise<LlamaContext>,
    private readonly states: States | null,
  ) {}

  /** The old context goes first, so that the two never take memory together. */
  async reshape(shape: Shape): Promise<void> {
    const ranked = this.all.toSorted((a, b) => Number(b.busy) - Number(a.busy) || b.usedAt - a.usedAt);
    const kept = ranked.filter((slot) => slot.sequence.nextTokenIndex < shape.tokens).slice(0, shape.sequences);
    for (const slot of ranked) if (!kept.includes(slot)) await this.park(slot, MIN_GAIN);
    const files: (string | null | undefined)[] = [];
    for (const { sequence } of kept) files.push(sequence.nextTokenIndex ? await this.states?.setAside(sequence) : null);
    [this.all, this.shape] = [[], { sequences: 0, tokens: 0 }];
    try {
      await this.context?.dispose();
      const context = await this.createContext(shape);
      this.all = Array.from({ length: shape.sequences }, (_, index) =>
        Object.assign(kept[index] ?? { busy: false, usedAt: 0 }, { sequence: context.getSequence() }),
      );
      [this.context, this.shape] = [context, shape];
    } finally {
      for (const [index, file] of files.entries())
        if (file) await this.states?.takeBack(file, this.all[index]?.sequence);
    }
  }

  /** Takes a free slot, and leaves in it only what begins the prompt. The last token stays unread, to sample from. */
  async take(prompt: Token[], owner: Owner | undefined): Promise<Slot> {
    const isOthers = (slot: Slot): boolean => Boolean(slot.owner?.chat) && !sameChat(slot.owner, owner);
    const ranks = this.all.flatMap((slot, index) => {
      if (slot.busy) return [];
      const held = slot.sequence.contextTokens;
      const shared = sharedPrefix(held, prompt);
      const isUseful = shared >= Math.max(MIN_USEFUL_PREFIX, held.length * MIN_KEPT_SHARE);
      // llama.cpp decodes sequences together only where their ids follow one another.
      const adjoins = Number(Boolean(this.all[index - 1]?.busy || this.all[index + 1]?.busy));
      return { slot, others: Number(isOthers(slot)), shared: isUseful && !isOthers(slot) ? shared : 0, adjoins };
    });
    const [best] = ranks.sort(
      (a, b) => b.shared - a.shared || a.others - b.others || b.adjoins - a.adjoins || a.slot.usedAt - b.slot.usedAt,
    );
    if (!best) throw new Error("No sequence is free.");
    await this.states?.refresh();
    if (best.others) await this.park(best.slot, MIN_GAIN);
    await best.slot.sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    return Object.assign(best.slot, { owner, busy: true });
  }

  release(slot: Slot): void {
    Object.assign(slot, { busy: false, usedAt: performance.now() });
  }

  /** The saved state or the neighbour that spares the most reading, if any is worth its loading. */
  shortcut({ sequence }: Slot, prompt: Token[]): Shortcut | undefined {
    const { states } = this;
    if (!states) return undefined;
    const wanted = prompt.slice(0, -1);
    const copy = async (from: Sequence): Promise<void> => {
      const file = await states.setAside(from);
      if (file) await states.takeBack(file, sequence);
    };
    const sources = [
      ...states.saved.map((state) => ({ held: state.tokens, load: () => states.restore(state, sequence) })),
      ...this.all.map((other) => ({ held: other.sequence.contextTokens, load: () => copy(other.sequence) })),
    ];
    const offers = sources.flatMap(({ held, load }) => {
      const tokens = sharedPrefix(held, wanted);
      const gain = tokens - sequence.nextTokenIndex - held.length / LOAD_SPEEDUP;
      const take = (): Promise<void> => load().then(() => sequence.adaptStateToTokens(wanted, false));
      return gain >= MIN_GAIN && held.length < this.shape.tokens ? { tokens, gain, take } : [];
    });
    return offers.sort((a, b) => b.gain - a.gain)[0];
  }

  /** Call when the slot holds a persona and nothing after it. */
  async keepPersona({ sequence, owner }: Slot): Promise<void> {
    const held = sequence.contextTokens;
    if (!owner || held.length < 2 * MIN_GAIN) return;
    const saved = this.states?.saved.find(
      ({ owner, tokens }) => !owner.chat && sharedPrefix(held, tokens) === held.length,
    );
    await (saved ? this.states?.touch(saved) : this.states?.keep(sequence, { actor: owner.actor }));
  }

  /** Keeps a chat's state on disk, if at least `unsaved` of its tokens are not there yet. */
  async park({ sequence, owner }: Slot, unsaved: number): Promise<void> {
    if (!owner?.chat || !this.states) return;
    const held = sequence.contextTokens;
    const lasting = this.states.saved.filter((state) => !state.owner.chat || sameChat(state.owner, owner));
    const saved = Math.max(0, ...lasting.map(({ tokens }) => sharedPrefix(tokens, held)));
    if (held.length - saved >= Math.max(unsaved, 2 * MIN_GAIN)) await this.states.keep(sequence, owner);
  }

  /** A reply that is being written goes on, but nothing of it will be saved. */
  async forget(whose: Whose): Promise<void> {
    for (const slot of this.all) {
      if (!slot.owner || !covers(whose, slot.owner)) continue;
      slot.owner = undefined;
      if (!slot.busy) await slot.sequence.clearHistory();
    }
  }
}
