import { type ReactNode, useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { cardPartNoteText, cardPartText, cardText } from "@/lib/client/translations/characters";
import { countParts, usesPart } from "@/lib/persona/character/character";
import { macrosAreOn, setCardParts } from "@/lib/persona/edit-settings";
import type { ParsedPersona } from "@/lib/persona/format";
import { CARD_PARTS, type CardPart } from "@/lib/prompt/section-ids";
import { SwitchRow } from "./switch-row";
import type { Switches } from "./use-switches";

interface CardProps {
  source: string;
  persona: ParsedPersona;
  switches: Switches;
}

function useParts(persona: ParsedPersona): { counts: Record<CardPart, number>; present: CardPart[] } {
  const counts = useMemo(() => countParts(persona), [persona]);
  return { counts, present: CARD_PARTS.filter((part) => counts[part] > 0) };
}

/** Stands until the owner has decided, either way. `onChoose` opens the switches. */
export function CardOffer({ source, persona, switches, onChoose }: CardProps & { onChoose(): void }): ReactNode {
  const t = useText(cardText);
  const names = useText(cardPartText);
  const { settings, unreadable } = persona;
  const parts = useParts(persona).present.filter((part) => part !== "macros" || macrosAreOn(settings));
  if (settings.from_card || unreadable.from_card || parts.length === 0) return null;
  const decide = (chosen: readonly CardPart[]) => (): void => {
    switches.apply(setCardParts(source, chosen));
    // The pressed button is about to go. The switches take the keyboard, and show what was done.
    onChoose();
  };
  const actions = (
    <>
      <Button small look="primary" onClick={decide(CARD_PARTS)}>
        {t.accept}
      </Button>
      <Button small look="quiet" onClick={decide([])}>
        {t.decline}
      </Button>
    </>
  );
  return (
    <Notice className="m-2 shrink-0" actions={actions}>
      {t.offer(parts.map((part) => names[part]))}
    </Notice>
  );
}

export function CardSwitches({ source, persona, switches }: CardProps): ReactNode {
  const t = useText(cardText);
  const names = useText(cardPartText);
  const notes = useText(cardPartNoteText);
  const { counts, present } = useParts(persona);
  if (present.length === 0) return null;
  const isOn = (part: CardPart): boolean => usesPart(persona.settings, part);
  const flip = (part: CardPart, on: boolean): void => {
    const wanted = CARD_PARTS.filter((other) => (other === part ? on : isOn(other)));
    switches.flip(`card ${part}`, setCardParts(source, wanted));
  };
  return (
    <div className="mb-2 border-b pb-2">
      <p className="pt-1 pb-0.5 font-medium text-xs">{t.heading}</p>
      <ul aria-label={t.heading}>
        {present.map((part) => (
          <SwitchRow
            key={part}
            title={names[part]}
            note={notes[part]}
            figure={part === "instructions" || part === "macros" ? undefined : String(counts[part])}
            on={isOn(part)}
            onChange={(on) => flip(part, on)}
          />
        ))}
      </ul>
    </div>
  );
}
