import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { longestHold } from "@/e2e/fixtures/probe";
import { teacherAt } from "@/lib/testing/classroom";
import { reportHold } from "./hold";

const PERSONAS = 2000;
const VERSIONS = 200;
const RULE = "Answer plainly, and give one example where it helps.\n";

/** A persona of 390 KB that was saved 200 times, and then a library of 2,000. */
export async function reportManyPersonas(url: string, workspace: string): Promise<void> {
  const owner = teacherAt(url);
  let version: string | undefined;
  for (let count = 0; count < VERSIONS; count++) {
    const json = { source: `Version ${count}\n${RULE.repeat(7400)}`, version };
    ({ version } = await owner.json("/api/personas/long", { method: "PUT", json }));
  }
  await reportHold(`A history of ${VERSIONS} long versions, as its page asks`, url, "/api/personas/long/history");
  await reportHold("One of those versions", url, `/api/personas/long/versions/${version}`);
  await reportHold("That history with every text", url, "/api/personas/long/versions");
  const held = await longestHold(url, async () => {
    await owner.json("/api/personas/long/rename", { json: { name: "Longer" } });
  });
  console.log(`  Renaming that persona, once: held for ${held.toFixed(0)} ms at most`);

  for (let count = 0; count < PERSONAS; count++) {
    const header = `---\nname: Guide ${count}\ndescription: Shows room ${count}.\nstarters: [Where am I?]\n---\n`;
    writeFileSync(join(workspace, "personas", `guide-${count}.md`), header + RULE.repeat(20));
  }
  await reportHold(`Listing ${PERSONAS} personas, the first five times`, url, "/api/personas");
  // Answers once their first versions have been recorded.
  await owner.json("/api/personas/soul/history");
  await reportHold("Listing them again", url, "/api/personas");
}
