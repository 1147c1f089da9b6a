import { History, PenLine } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { SectionResult } from "@/components/lab/section-result";
import { Button, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { editorText } from "@/lib/client/translations/editor";
import type { ModelChoice } from "@/lib/model/types";
import { switchHeading } from "@/lib/persona/edit-settings";
import { GUARDING_KEYS, parsePersona } from "@/lib/persona/format";
import { findHints } from "@/lib/persona/hints";
import { outlineOf } from "@/lib/persona/outline";
import type { PersonaFile } from "@/lib/persona/types";
import { estimateTokens } from "@/lib/prompt/tokens";
import { CardOffer, CardSwitches } from "./card-parts";
import { DraftDialog } from "./draft-dialog";
import { ExamplesForm } from "./examples-form";
import { HistoryDialog } from "./history-dialog";
import { LineNotes } from "./line-notes";
import { OutlineList } from "./outline-list";
import { SectionSwitches } from "./section-switches";
import { useMeasures } from "./use-measures";
import { useSwitches } from "./use-switches";

const DRAWERS = ["outline", "sections", "examples", "hints"] as const;

/** A drawer opens above its button, where Tab would not lead. */
const takeFocus = (drawer: HTMLElement | null): void => drawer?.focus({ preventScroll: true });

interface ToolsProps {
  file: PersonaFile;
  /** The text in the editor. */
  source: string;
  model?: ModelChoice;
  onJump(line: number): void;
}

/** The bar below the text, and what it opens. */
export function EditorTools({ file, source, model, onJump }: ToolsProps): ReactNode {
  const t = useText(editorText);
  const common = useText(commonText);
  const [drawer, setDrawer] = useState<(typeof DRAWERS)[number]>();
  const [dialog, setDialog] = useState<"history" | "draft">();
  const switches = useSwitches(file, source);
  const measures = useMeasures(file.id, source, model);
  const persona = useMemo(() => parsePersona(source), [source]);
  const tokens = measures?.tokens.system ?? estimateTokens(persona.body);
  const settled = useDeferredValue(source);
  const hints = useMemo(() => {
    const tools = measures?.tools.map((tool) => tool.function.name) ?? [];
    const facts = { tools, tokens: measures?.tokens.system ?? 0 };
    return findHints(settled, parsePersona(settled), {
      ...facts,
      contextTokens: measures?.model.contextTokens ?? null,
    });
  }, [settled, measures]);
  const isBlocked = GUARDING_KEYS.some((key) => persona.unreadable[key]);
  const dialogProps = { file, source, model, onClose: () => setDialog(undefined) };

  return (
    <>
      <div className="flex max-h-[25%] shrink-0 flex-col gap-2 overflow-y-auto p-2 empty:hidden">
        {switches.refused && <Notice tone="error">{t.cannotSwitch}</Notice>}
        {persona.problems.length > 0 && (
          <Notice tone={isBlocked ? "error" : "warning"}>
            {isBlocked ? t.blocked : t.problems}
            <LineNotes notes={persona.problems} onJump={onJump} />
          </Notice>
        )}
      </div>
      {drawer !== "sections" && (
        <CardOffer source={source} persona={persona} switches={switches} onChoose={() => setDrawer("sections")} />
      )}
      {drawer && (
        <section
          key={drawer}
          ref={takeFocus}
          tabIndex={-1}
          aria-label={t[drawer]}
          className="max-h-[45%] overflow-y-auto border-t px-4 py-2 outline-none"
        >
          {drawer === "outline" && (
            <OutlineList
              entries={outlineOf(source, persona)}
              measures={measures}
              onJump={onJump}
              renderResult={(entry) => <SectionResult file={file} section={entry} />}
              onSwitch={({ id, name }, on) => switches.flip(id, switchHeading(source, name, on))}
            />
          )}
          {drawer === "sections" && <CardSwitches source={source} persona={persona} switches={switches} />}
          {drawer === "sections" && (
            <SectionSwitches
              id={file.id}
              model={model}
              source={source}
              settings={persona.settings}
              switches={switches}
            />
          )}
          {drawer === "examples" && (
            <ExamplesForm file={file} source={source} persona={persona} switches={switches} onJump={onJump} />
          )}
          {drawer === "hints" &&
            (hints.length ? (
              <LineNotes notes={hints} onJump={onJump} />
            ) : (
              <p className="py-1 text-muted">{t.noHints}</p>
            ))}
        </section>
      )}
      <div className="flex shrink-0 items-center border-t px-2.5 py-1.5">
        {DRAWERS.map((name) => (
          <Button
            key={name}
            small
            look="quiet"
            className="px-1.5! font-normal!"
            aria-pressed={drawer === name}
            onClick={() => setDrawer(drawer === name ? undefined : name)}
          >
            {t[name]}
            {name === "hints" && hints.length > 0 && <span className="text-warning tabular-nums">{hints.length}</span>}
          </Button>
        ))}
        <span data-tip={t.total} className="ml-auto truncate px-1 text-muted text-xs tabular-nums">
          {common.tokens(formatCount(tokens, !measures?.tokens.exact))}
        </span>
        <IconButton small icon={History} label={t.history} onClick={() => setDialog("history")} />
        <IconButton small icon={PenLine} label={t.draftTitle} onClick={() => setDialog("draft")} />
      </div>
      {dialog === "history" && <HistoryDialog {...dialogProps} />}
      {dialog === "draft" && <DraftDialog {...dialogProps} />}
    </>
  );
}
