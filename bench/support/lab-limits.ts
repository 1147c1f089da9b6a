import { setTimeout as sleep } from "node:timers/promises";
import { PROBED } from "@/e2e/fixtures/probe";
import { TOKEN, teacherAt } from "@/lib/testing/classroom";
import { reportHold } from "./hold";
import { onScriptedSite } from "./site";

const QUESTIONS = 1000;
const RUNS = 201;
const SENTENCE = "Answer plainly, and give one example where it helps. ";

const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");
const big = `samples: 3\ntests:\n${lines(QUESTIONS, (at) => `- vars: {question: Q${at}}\n  assert: [{type: contains, value: x${at}}]`)}`;
const files = {
  "suites/big.yaml": big,
  "suites/one.yaml": "persona: long\nsamples: 1\ntests: [{question: q, assert: [{type: contains, value: x}]}]",
  "personas/long.md": lines(11, (at) => `## Rule ${at}\n${SENTENCE.repeat(26)}`),
};

/** A run of 1,000 questions with a check each, and 201 Sections runs of a 15 KB persona. */
export async function labLimits(): Promise<void> {
  await onScriptedSite({ env: { ...PROBED, SOULSCOPE_TOKEN: TOKEN }, files }, async ({ url }, provider) => {
    const teacher = teacherAt(url);
    const start = async (json: object): Promise<string> => (await teacher.json("/api/runs", { json })).id;
    provider.script(SENTENCE.repeat(12));

    console.log(`A run of ${QUESTIONS} questions, each with its own check, 2 variants and 3 samples`);
    await teacher.json("/api/runs/plan", { json: { suite: "one" } });
    const post = { method: "POST", body: JSON.stringify({ suite: "big" }) };
    await reportHold("Planning it, its first reading included", url, "/api/runs/plan", post);
    await reportHold("Listing the suites", url, "/api/suites");
    const shorter = big.slice(0, big.lastIndexOf("- vars"));
    const saving = { method: "PUT", body: JSON.stringify({ source: shorter }) };
    await reportHold("Saving such a suite", url, (run) => `/api/suites/copy${run}`, saving);
    const adding = { method: "POST", body: JSON.stringify({ question: "One more?" }) };
    await reportHold("Adding a question to it", url, (run) => `/api/suites/copy${run}/questions`, adding);
    const id = await start({ suite: "big", concurrency: 8 });
    while ((await teacher.json("/api/runs/summaries")).runs[0].status === "running") await sleep(500);
    await reportHold("A poll", url, `/api/runs/${id}`);
    for (const format of ["json", "csv", "html"])
      await reportHold(`Export as ${format}`, url, `/api/runs/${id}/export?format=${format}`);
    await reportHold("Its replies", url, `/api/runs/${id}/replies`);
    await reportHold("Comparing it", url, `/api/runs/${id}/against/${id}`);
    await reportHold("Deleting it", url, `/api/runs/${id}`, { method: "DELETE" });

    console.log(`${RUNS} Sections runs of a 15 KB persona`);
    provider.script(SENTENCE);
    const cursors: string[] = [];
    for (let run = 0; run < RUNS; run++) {
      const json = { suite: "one", experiment: "sections", concurrency: 1 };
      const started = await teacher.json("/api/runs", { json });
      cursors.push(`${started.createdAt}:${started.id}`);
    }
    // A filter that passes over finished runs leaves their scores unread.
    while ((await teacher.json("/api/runs/summaries?status=running&limit=1")).runs.length > 0) await sleep(500);
    const unread = (run: number): string => `/api/runs/summaries?limit=40&after=${cursors[40 * (run + 1)]}`;
    await reportHold("40 summaries that were never listed", url, unread);
    await reportHold("A page of summaries", url, "/api/runs/summaries");
    await reportHold("All of them whole", url, "/api/runs");
  });
}
