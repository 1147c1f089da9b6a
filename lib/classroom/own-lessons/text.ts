import { stringify } from "yaml";
import { splitFrontMatter } from "@/lib/text/front-matter";
import { inLocale, type Locale } from "@/lib/text/locale";

export interface StepParts {
  title: string;
  explanation: string;
  prediction?: { question: string; options: string[] };
  /** As it is written in the file. */
  experiment?: object;
  takeaway?: string;
  notes: string;
  minutes: number;
}

const yamlOf = (value: object): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
const block = (name: string, value?: object): string | undefined => value && `\`\`\`${name}\n${yamlOf(value)}\`\`\``;

export function stepText(step: StepParts, language: Locale): string {
  const { title, explanation, prediction, experiment, takeaway, notes, minutes } = step;
  const parts = [
    `## ${title.replace(/\s+/g, " ").trim()}`,
    explanation,
    block("prediction", prediction),
    block("experiment", experiment),
    takeaway && `### ${inLocale(["Takeaway", "要点"], language)}\n${takeaway}`,
    `### ${inLocale([`Notes (${minutes} min)`, `教师备注（${minutes} 分钟）`], language)}\n${notes}`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export const lessonText = (title: string, summary: string, steps: string): string =>
  `---\n${yamlOf({ version: 1, title, summary })}---\n${steps}`;

/** Leaves every other line as it was typed. A file without a settings block stays as it is. */
export function withTitle(source: string, title: string): string {
  const { header, body } = splitFrontMatter(source);
  if (header === null) return source;
  const line = yamlOf({ title });
  const old = /^["']?title["']?[ \t]*[:：].*\n(?:[ \t]+\S.*\n)*/m;
  return `---\n${old.test(header) ? header.replace(old, () => line) : header + line}---\n${body}`;
}
