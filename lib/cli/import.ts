import fs from "node:fs";
import path from "node:path";
import { AppError, messageOf, toAppError } from "@/lib/errors";
import { checkImportSize, readImport } from "@/lib/persona/import/read";
import type { ImportFormat } from "@/lib/persona/import/types";
import { PersonaLibrary } from "@/lib/persona/library";
import { type Bilingual, inLocale, parseLocale } from "@/lib/text/locale";
import { Workspace } from "@/lib/workspace/workspace";
import { type Command, usageError } from "./command";

interface FileReport {
  file: string;
  format?: ImportFormat;
  personas: { id: string; name: string; path: string; leftOut: string[] }[];
  leftOut: string[];
  error?: { code: string; message: string };
}

function readFile(file: string): Buffer {
  try {
    checkImportSize(fs.statSync(file).size);
    return fs.readFileSync(file);
  } catch (cause) {
    if (cause instanceof AppError) throw cause;
    const reason = messageOf(cause);
    const text: Bilingual = [`Cannot read it (${reason}). Check the path.`, `无法读取（${reason}）。请检查路径。`];
    throw new AppError("file_unreadable", 422, text, { cause });
  }
}

function print({ file, personas, leftOut, error }: FileReport, label: string): void {
  const notes = (list: string[], indent: string): string[] => list.map((note) => `${indent}${label}${note}`);
  const lines = personas.flatMap((persona) => [
    `  ${persona.name} -> personas/${persona.id}.md`,
    ...notes(persona.leftOut, "    "),
  ]);
  // A file's text must not steer the terminal.
  const plain = (line: string): string => line.replace(/\p{Cc}/gu, " ");
  if (lines.length > 0) console.log([file, ...lines, ...notes(leftOut, "  ")].map(plain).join("\n"));
  if (error) console.error(plain(`soulscope: ${file}: ${error.message}`));
}

export const importPersonas: Command = {
  summary: "Add the personas in these files to the workspace",
  operands: "FILE…",
  flags: { json: { help: "Print the result as JSON" } },
  async run({ options, flags, operands }) {
    if (operands.length === 0) throw usageError(["Name a file to import.", "请指定要导入的文件。"]);
    const locale = parseLocale(options.env.LC_ALL || options.env.LANG);
    const worded = (notes: Bilingual[]): string[] => notes.map((note) => inLocale(note, locale));
    // The server records a first version when it reads the file, so no database is opened here.
    const library = new PersonaLibrary(Workspace.open(options.workspaceDir, options.shippedDir), () => undefined);
    let exitCode = 0;
    const reports: FileReport[] = [];
    for (const file of operands) {
      const report: FileReport = { file, personas: [], leftOut: [] };
      try {
        const { format, personas, leftOut } = readImport(readFile(file), path.resolve(file));
        Object.assign(report, { format, leftOut: worded(leftOut) });
        for (const persona of personas) {
          const added = await library.add(persona.name, persona.source);
          report.personas.push({ id: added.id, name: added.name, path: added.path, leftOut: worded(persona.leftOut) });
        }
      } catch (cause) {
        const error = toAppError(cause);
        report.error = error.toWire(locale);
        exitCode = error.status < 500 ? 2 : 1;
      }
      reports.push(report);
    }
    if ("json" in flags) console.log(JSON.stringify(reports, null, 2));
    else for (const report of reports) print(report, inLocale(["Left out. ", "未带入。"], locale));
    return exitCode;
  },
};
