import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { RuleStatus } from "@/lib/lab/rules/standing";

/** A rule's status, at its place in the editor's text. */
export interface RuleMark {
  from: number;
  to: number;
  status: RuleStatus;
  tip: string;
  isStale: boolean;
  open(): void;
}

const SIGNS: Record<RuleStatus, string> = { breaks: "✕", holds: "✓", unneeded: "=", untested: "○" };

class Sign extends GutterMarker {
  constructor(readonly mark: RuleMark) {
    super();
  }

  override eq({ mark: { status, tip, isStale, open } }: Sign): boolean {
    return (
      status === this.mark.status && tip === this.mark.tip && isStale === this.mark.isStale && open === this.mark.open
    );
  }

  override toDOM(view: EditorView): HTMLElement {
    const { status, tip, isStale, from, open } = this.mark;
    const sign = Object.assign(document.createElement("span"), {
      className: "cm-rule",
      textContent: SIGNS[status],
      onclick: open,
    });
    Object.assign(sign.dataset, { status, tip, stale: isStale });
    // The first line below the settings block stands lower than its place in the gutter.
    view.requestMeasure({
      read: () =>
        view.domAtPos(Math.min(from, view.state.doc.length)).node.parentElement?.closest(".cm-after-settings"),
      write: (line) => sign.classList.toggle("cm-rule-low", Boolean(line)),
    });
    return sign;
  }
}

/** The worst stands first. Of several on one line, only that one gets a sign. */
export const setRuleMarks = StateEffect.define<readonly RuleMark[]>();

const BROKEN = Decoration.mark({ class: "cm-rule-broken" });

const marks = StateField.define<{ signs: RangeSet<GutterMarker>; broken: DecorationSet }>({
  create: () => ({ signs: RangeSet.empty, broken: Decoration.none }),
  update({ signs, broken }, { effects, changes, newDoc }) {
    const given: readonly RuleMark[] | undefined = effects.find((effect) => effect.is(setRuleMarks))?.value;
    if (!given) return { signs: signs.map(changes), broken: changes.empty ? broken : Decoration.none };
    const inText = given.filter(({ from, to }) => from < to && to <= newDoc.length);
    const byLine = new Map(inText.toReversed().map((mark) => [newDoc.lineAt(mark.from).from, mark]));
    const failing = inText.filter(({ status, isStale }) => status === "breaks" && !isStale);
    return {
      signs: RangeSet.of(
        Array.from(byLine, ([start, mark]) => new Sign(mark).range(start)),
        true,
      ),
      broken: Decoration.set(
        failing.map(({ from, to }) => BROKEN.range(from, to)),
        true,
      ),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ broken }) => broken),
});

// The gutter has no width: its signs hang in the page's margin, so that the text does not move when they arrive.
const look = EditorView.theme({
  ".cm-gutters.cm-gutters": { background: "none", border: "none" },
  ".cm-gutter": { width: "0", overflow: "visible" },
  ".cm-rule": {
    display: "block",
    width: "24px",
    lineHeight: "26px",
    textAlign: "center",
    fontSize: "13px",
    fontWeight: "700",
    color: "var(--success)",
    cursor: "pointer",
  },
  ".cm-rule:hover": { background: "var(--hover)", borderRadius: "6px" },
  ".cm-rule-low": { marginTop: "13px" },
  ".cm-rule[data-status=breaks]": { color: "var(--danger)" },
  ".cm-rule[data-status=untested], .cm-rule[data-stale=true]": { color: "var(--muted)", fontWeight: "400" },
  ".cm-rule[data-stale=true]": { opacity: "0.55" },
  ".cm-rule-broken": { textDecoration: "underline wavy var(--danger) 1px", textUnderlineOffset: "4px" },
});

export const ruleGutter: Extension = [marks, gutter({ markers: (view) => view.state.field(marks).signs }), look];
