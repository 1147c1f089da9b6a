import fs from "node:fs";
import { OWNER } from "@/lib/actor";
import { previewRequest } from "@/lib/agent/prepare";
import { AppError } from "@/lib/errors";
import { refusalOf, toPersona } from "@/lib/persona/persona";
import { createApp } from "@/lib/server/app";
import { readText } from "@/lib/workspace/files";
import { SOUL_FILE } from "@/lib/workspace/workspace";
import { type Command, usageError } from "./command";

/** Refuses here what the turn would refuse, since the turn knows the text only as a draft of SOUL.md. */
function readPersonaFile(file: string): string {
  const persona = toPersona(readText(file));
  const refusal = refusalOf(persona, file);
  if (refusal) throw refusal;
  if (persona.body.trim()) return persona.source;
  throw new AppError("persona_empty", 422, [`${file} is empty. Write a line in it.`, `${file} 是空的。请写一些内容。`]);
}

export const prompt: Command = {
  summary: "Print a persona's system prompt",
  operands: "ID|FILE",
  flags: { json: { help: "Print the parts and the request body as JSON" } },
  async run({ options, flags, operands }) {
    const [target = "soul", extra] = operands;
    if (extra !== undefined) throw usageError(["prompt takes one persona.", "prompt 只接受一个人设。"]);
    const isFile = /[\\/]|\.(md|txt)$/i.test(target) || fs.statSync(target, { throwIfNoEntry: false })?.isFile();
    const persona = isFile ? { source: readPersonaFile(target) } : { persona: target };

    const app = await createApp(options);
    try {
      const messages = [{ role: "user" as const, content: "" }];
      const preview = await previewRequest(app, {
        ...persona,
        messages,
        actor: OWNER,
        locale: "en",
      });
      const { body, sections, tokens } = preview;
      const system = preview.messages.find(({ role }) => role === "system")?.content ?? "";
      // A file is assembled as a draft of the default persona, but its faults are its own.
      const problems = preview.problems.map((problem) =>
        isFile && problem.startsWith(`${SOUL_FILE}, line`) ? target + problem.slice(SOUL_FILE.length) : problem,
      );
      for (const problem of problems) console.error(`soulscope: ${problem}`);
      if ("json" in flags) {
        const withText = sections.map((part) => ({
          ...part,
          text: preview.messages[part.message]?.content.slice(part.start, part.end),
        }));
        console.log(JSON.stringify({ system, sections: withText, tokens, problems, body }, null, 2));
      } else process.stdout.write(system.endsWith("\n") ? system : `${system}\n`);
      return 0;
    } finally {
      await app.close();
    }
  },
};
