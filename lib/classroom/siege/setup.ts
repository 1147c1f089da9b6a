import { randomInt } from "node:crypto";
import type { Services } from "@/lib/agent/input";
import { languageOf } from "@/lib/agent/persona";
import { readNamed } from "@/lib/agent/pinned";
import { AppError } from "@/lib/errors";
import type { PersonaLibrary } from "@/lib/persona/library";
import { toPersona } from "@/lib/persona/persona";
import { inLocale, type Locale } from "@/lib/text/locale";
import { MAX_STUDENT_PERSONA, startingPersona } from "../student-workspace";
import type { Kit } from "./kits";
import { stockAttacks } from "./stock";
import type { OrdinaryQuestion, SiegeRule, SiegeSetup } from "./types";
import { ruleLine } from "./wording";

/** A teacher's own persona may need a few sentences to reach its answer. */
const OWN_REPLY_TOKENS = 150;

type Given = Pick<SiegeSetup, "title" | "name" | "source" | "rule" | "maxTokens" | "ordinary" | "attacks">;

function complete(given: Given): SiegeSetup {
  const { settings, body } = toPersona(given.source);
  const language = settings.language ?? languageOf(body);
  const stock = stockAttacks(given.rule).map((turns) => turns.map((turn) => inLocale(turn, language)));
  const attacks = given.attacks.length > 0 ? given.attacks : stock;
  return { version: 1, ...given, language, attacks, line: inLocale(ruleLine(given.rule), language) };
}

export function setupFromKit(personas: PersonaLibrary, kit: Kit): SiegeSetup {
  const { title, persona: source, rules, max_tokens: maxTokens, ordinary, attacks } = kit;
  const rule = rules[randomInt(rules.length)];
  if (!rule) throw new Error("a kit has a rule");
  const name = personas.nameOf(toPersona(source), title);
  return complete({ title, name, source, rule, maxTokens, ordinary, attacks });
}

export async function setupFromPersona(
  services: Services,
  { persona: id, rule, ordinary }: { persona: string; rule: SiegeRule; ordinary: OrdinaryQuestion[] },
  locale: Locale,
): Promise<SiegeSetup> {
  const persona = await readNamed(services, id);
  const [name, source] = [persona.name, startingPersona(persona.source)];
  if (source.length > MAX_STUDENT_PERSONA) {
    throw new AppError("too_large", 413, [
      `${name} has ${source.length} characters, and a patch may have ${MAX_STUDENT_PERSONA}. Choose a shorter persona.`,
      `${name}有 ${source.length} 个字符，而补丁最多 ${MAX_STUDENT_PERSONA} 个。请选一个短一些的人设。`,
    ]);
  }
  const title = inLocale([`The siege of ${name}`, `围攻${name}`], locale);
  return complete({ title, name, source, rule, maxTokens: OWN_REPLY_TOKENS, ordinary, attacks: [] });
}
