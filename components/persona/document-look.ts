import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { splitFrontMatter } from "@/lib/text/front-matter";

const MARGIN = "24px";
const HANG = "0.74em";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "14.5px" },
  // A ring around a page would make it a form field. The caret and this edge show the focus.
  "&.cm-focused": { outline: "none", boxShadow: "inset 2px 0 var(--accent)" },
  "@media (forced-colors: active)": { "&.cm-focused": { outline: "1px solid", outlineOffset: "-1px" } },
  // Safari zooms in on smaller text when it takes the focus.
  "@media (pointer: coarse)": { "&": { fontSize: "16px" } },
  ".cm-scroller": { fontFamily: "var(--font-sans)", lineHeight: "1.65" },
  ".cm-content": { padding: "16px 0 32px", caretColor: "var(--accent)" },
  ".cm-line": { padding: `1px ${MARGIN}` },
  ".cm-blank": { lineHeight: "1" },
  ".cm-item": { paddingLeft: `calc(${MARGIN} + ${HANG})`, textIndent: `-${HANG}` },
  ".cm-code, .cm-settings": { fontFamily: "var(--font-mono)", fontSize: "0.8em" },
  ".cm-settings": { margin: "0 12px", padding: "0 12px", lineHeight: "1.6", backgroundColor: "var(--panel)" },
  ".cm-settings, .cm-settings span": { color: "var(--muted)", fontWeight: "normal" },
  ".cm-settings span": { fontFamily: "inherit", fontSize: "inherit" },
  ".cm-settings-start": { position: "relative", paddingTop: "8px", borderRadius: "10px 10px 0 0" },
  ".cm-settings-start::after": {
    content: "var(--settings-caption)",
    position: "absolute",
    right: "12px",
    fontFamily: "var(--font-sans)",
  },
  ".cm-settings-end": { paddingBottom: "8px", borderRadius: "0 0 10px 10px", borderBottom: "none" },
  ".cm-after-settings": { paddingTop: "14px" },
  ".cm-changed": {
    backgroundColor: "color-mix(in srgb, var(--warning) 10%, transparent)",
    boxShadow: "inset 3px 0 var(--warning)",
  },
  ".cm-changed.cm-after-settings": { paddingTop: "1px", borderTop: "13px solid var(--ground)" },
});

const colours = HighlightStyle.define([
  { tag: tags.heading, fontWeight: "600", fontSize: "1.08em" },
  { tag: tags.strong, fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.monospace, fontFamily: "var(--font-mono)", color: "var(--tool)" },
  { tag: [tags.comment, tags.quote], color: "var(--muted)" },
  { tag: tags.processingInstruction, color: "var(--muted)", fontWeight: "normal" },
]);

/** Gives the lines of the saved file. Any other line is marked as changed. */
export const setSavedLines = StateEffect.define<ReadonlySet<string>>();

const savedLines = StateField.define<ReadonlySet<string> | null>({
  create: () => null,
  update: (lines, { effects }) => effects.find((effect) => effect.is(setSavedLines))?.value ?? lines,
});

const lineClasses = EditorView.decorations.compute(["doc", savedLines], (state) => {
  const source = state.doc.toString();
  const { header } = splitFrontMatter(source);
  const start = source.search(/[^\n]/);
  const end = header === null ? -1 : start + header.split("\n").length;
  const saved = state.field(savedLines);
  const marks: Range<Decoration>[] = [];
  let from = 0;
  let inCode = false;
  for (const [index, text] of source.split("\n").entries()) {
    const isSetting = index >= start && index <= end;
    const isFence = !isSetting && /^\s*(`{3,}[^`]*$|~{3})/.test(text);
    if (isFence) inCode = !inCode;
    const isProse = !isSetting && !isFence && !inCode;
    const classes = [
      isSetting && "cm-settings",
      isSetting && index === start && "cm-settings-start",
      index === end && "cm-settings-end",
      end >= 0 && index === end + 1 && "cm-after-settings",
      (isFence || inCode) && "cm-code",
      isProse && text === "" && "cm-blank",
      isProse && /^[-*+] /.test(text) && "cm-item",
      saved && text.trim() && !saved.has(text) && "cm-changed",
    ].filter(Boolean);
    if (classes.length > 0) marks.push(Decoration.line({ class: classes.join(" ") }).range(from));
    from += text.length + 1;
  }
  return Decoration.set(marks);
});

/** Sets a persona's Markdown as a page of prose, with its settings block and its marks in the background. */
export const documentLook: Extension = [theme, syntaxHighlighting(colours), savedLines, lineClasses];
