import { textKey } from "@/lib/text/ids";
import type { Lesson, LessonStep } from "../lesson-format";
import type { StepRef } from "./format";

// Steps have no ids, and their files are edited anywhere. So a step is known by its title and by what it holds.

const TITLE_WEIGHT = 1.5;
const fold = (title: string): string => title.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const titleMark = (title: string): string => textKey(`title:${fold(title)}`);
const known = new WeakMap<LessonStep, string[]>();

function marksOf(step: LessonStep): string[] {
  const { explanation, prediction, experiment, takeaway } = step;
  // Without its labels, an experiment is as a rule the same in both languages.
  const sent = JSON.stringify(experiment, (key, value) => (key === "label" ? undefined : value));
  const marks =
    known.get(step) ??
    [explanation, prediction?.question, sent, takeaway].flatMap((part) => (part ? textKey(part) : []));
  known.set(step, marks);
  return marks;
}

/** What no other step of the lesson has. */
function ownMarks({ steps }: Lesson, index: number): string[] {
  const all = steps.map((step) => [titleMark(step.title), ...marksOf(step)]);
  return all[index]?.filter((mark) => all.every((marks, at) => at === index || !marks.includes(mark))) ?? [];
}

/** The step that has the title or half of its parts in common, and of several the closest. */
function search({ steps }: Lesson, ref: StepRef): number | undefined {
  const wanted = new Set(ref.marks?.split(" "));
  const scores = steps.map((step, index) => {
    const marks = marksOf(step);
    const shared = marks.filter((mark) => wanted.has(mark)).length;
    const isNamed = fold(step.title) === fold(ref.step);
    // A title that was shared proves nothing alone: its namesake would stand in for a deleted step.
    const mayBeNamesake = ref.number !== undefined && shared === 0 && (wanted.size > 0 || ref.number !== index + 1);
    if ((isNamed && !mayBeNamesake) || wanted.has(titleMark(step.title))) return shared + TITLE_WEIGHT;
    return shared * 2 >= marks.length ? shared : 0;
  });
  const best = Math.max(...scores);
  return best > 0 ? scores.indexOf(best) : undefined;
}

/** The same step in the other language: by its experiment, or else by its place while both files count alike. */
function twinOf(from: Lesson, index: number, to: Lesson): number | undefined {
  const own = ownMarks(from, index);
  const alike = to.steps.flatMap((step, at) => (marksOf(step).some((mark) => own.includes(mark)) ? [at] : []));
  if (alike.length === 1) return alike[0];
  return from.steps.length === to.steps.length ? index : undefined;
}

/** Where the step stands in `lesson`. `other` is the lesson's file in the other language. */
export function findStep(ref: StepRef, lesson: Lesson, other?: Lesson): number | undefined {
  const index = search(lesson, ref);
  if (index !== undefined || !other) return index;
  const there = search(other, ref);
  return there === undefined ? undefined : twinOf(other, there, lesson);
}

/** Describes a step as it is now, in both languages. `old` still knows its twin when only one file was reordered. */
export function refTo(old: StepRef, lesson: Lesson, index: number, other?: Lesson): StepRef {
  const title = lesson.steps[index]?.title ?? "";
  const isShared = lesson.steps.some((step, at) => at !== index && fold(step.title) === fold(title));
  const twin = other && (search(other, old) ?? twinOf(lesson, index, other));
  const marks = new Set([...ownMarks(lesson, index), ...(other && twin !== undefined ? ownMarks(other, twin) : [])]);
  // The title stands in the file as words, where it may be changed by hand.
  marks.delete(titleMark(title));
  return {
    lesson: lesson.id,
    step: title,
    number: isShared ? index + 1 : undefined,
    marks: [...marks].join(" ") || undefined,
  };
}
