import { recall } from "@/lib/agent/frozen";
import type { Services } from "@/lib/agent/input";
import { languageOf } from "@/lib/agent/persona";
import { readWording } from "@/lib/agent/wording";
import { allChecks, isAsk, isJudged, type Suite } from "../suite-types";

const ASK_FILES = ["ask-system", "ask"] as const;

/** A file of `prompt/`, in the language of a check's own words. */
export async function judgeWording(
  { frozen, workspace }: Services,
  name: "judge" | (typeof ASK_FILES)[number],
  words: string,
): Promise<string> {
  const language = languageOf(words);
  return (await recall(frozen, `prompt/${language}/${name}`, () => readWording(workspace, language, name))).template;
}

/** Reads into `services.frozen` all the wording that a suite's judge will need. */
export async function freezeJudgeWording(services: Services, suite: Suite): Promise<void> {
  for (const check of allChecks(suite).filter(isJudged)) {
    for (const name of isAsk(check) ? ASK_FILES : (["judge"] as const))
      await judgeWording(services, name, String(check.value));
  }
}
