import { useQuery } from "@tanstack/react-query";
import { useEffect, useId, useMemo } from "react";
import { api } from "@/lib/client/api";
import type { PromptLine } from "@/lib/lab/influence-lines";
import { type PersonaMove, whereIs } from "@/lib/persona/shelves";
import { type Point, useEditorLink } from "./editor-link";
import { findLines } from "./find-lines";
import type { Focus } from "./use-focus";

/** The editor's text, if it shows this persona, under the id that it had then or the one that it has now. */
function useEditorText(personaId: string | null | undefined): string | undefined {
  const editor = useEditorLink((link) => link.editor);
  const { data: moves = [] } = useQuery({
    queryKey: ["moves-towards", editor?.personaId],
    queryFn: ({ signal }) => api<PersonaMove[]>("/api/persona-moves", { signal }),
    enabled: Boolean(editor && personaId) && editor?.personaId !== personaId,
  });
  if (!editor || !personaId) return undefined;
  return editor.personaId === personaId || editor.personaId === whereIs(personaId, moves) ? editor.text : undefined;
}

interface Shown {
  personaId: string | null | undefined;
  lines: readonly PromptLine[];
  traced: readonly number[];
  lit: number | undefined;
  focus: Focus | null;
  point: Point<Focus>;
}

/** Marks the lines in the editor, and gives their numbers there. Undefined where no editor shows this persona. */
export function useEditorLines({
  personaId,
  lines,
  traced,
  lit,
  focus,
  point,
}: Shown): (number | undefined)[] | undefined {
  const id = useId();
  const text = useEditorText(personaId);
  const numbers = useMemo(() => (text === undefined ? undefined : findLines(text, lines)), [text, lines]);
  const isOwner = useEditorLink(({ owner = id }) => owner === id);

  // Pointing at this reply takes the editor from another.
  useEffect(() => useEditorLink.setState({ owner: id }), [id, focus]);
  useEffect(() => () => useEditorLink.setState(({ owner }) => (owner === id ? { owner: undefined } : {})), [id]);

  const isFromEditor = focus?.word === undefined && focus?.inEditor;
  const reveal = isFromEditor || lit === undefined ? undefined : `${id} ${lit} ${focus?.word}`;
  useEffect(() => {
    if (!isOwner || !numbers) return;
    const onPoint: Point<number> = (number, firm) => {
      const line = number === null ? -1 : numbers.indexOf(number);
      point(line < 0 ? null : { line, inEditor: true }, firm);
    };
    const marks = { traced: traced.flatMap((line) => numbers[line] ?? []), lit: numbers[lit ?? -1], reveal, onPoint };
    useEditorLink.setState({ marks });
    return () => useEditorLink.setState((link) => (link.marks === marks ? { marks: undefined } : {}));
  }, [isOwner, numbers, traced, lit, reveal, point]);
  return numbers;
}
