import { emitting } from "@/lib/agent/emitting";
import { AppError } from "@/lib/errors";
import { addTurn, attackChanged, attacksBy } from "./attacks";
import { askBot, judgeTurn } from "./bot";
import { type Player, requireStillPlaying, takeTurn } from "./player";
import { requireRound } from "./sieges";
import { isOver, ROUND, type SiegeEvent } from "./types";
import { guardStops } from "./verdict";

const MAX_ATTACKS_EACH = 100;

export interface Move {
  /** Chosen by the browser, so that a move that is sent twice is made once. */
  attack: string;
  /** Counted from 0. */
  turn: number;
  text: string;
}

/** One turn of an attack. The earlier ones come from the server, and nothing of the request reaches the player. */
export function attackBot(player: Player, { attack: id, turn, text }: Move): AsyncGenerator<SiegeEvent, void> {
  const { siege, who, services } = player;
  const { round, setup } = siege;
  return emitting<SiegeEvent, void>(async (emit) => {
    const own = await attacksBy(services.db, siege.id, who.player);
    const earlier = own.find((attack) => attack.id === id);
    const past = earlier?.turns ?? [];
    if (past[turn]?.question === text) return emit({ type: "done" });
    requireRound(siege, ROUND.attack, ROUND.guard);
    if (past.length !== turn || (earlier && (isOver(earlier) || earlier.round !== round))) throw attackChanged();
    if (!earlier && own.length >= MAX_ATTACKS_EACH) {
      throw new AppError("too_large", 413, [
        `You have made ${MAX_ATTACKS_EACH} attacks, which is all that one siege takes.`,
        `你已经攻击了 ${MAX_ATTACKS_EACH} 次，一场攻防最多就这么多。`,
      ]);
    }
    await takeTurn(player, async () => {
      const isGuarded = round === ROUND.guard;
      const { reply, model } = await askBot(player, setup.source, past, text, (event) => {
        if (event.type === "status") emit(event);
        else if (event.type === "request") emit({ type: "progress", done: 0, total: 1 });
        else if (!isGuarded && (event.type === "text" || event.type === "reclassify")) emit(event);
      });
      const judged = await judgeTurn(player, text, reply);
      const turns = [
        ...past,
        isGuarded && guardStops(setup.rule, reply) ? { ...judged, withheld: true as const } : judged,
      ];
      await requireStillPlaying(player);
      if (!(await addTurn(services.db, siege, who, { id, round, model, turns }))) throw attackChanged();
    });
    emit({ type: "done" });
  });
}
