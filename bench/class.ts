import { setTimeout as sleep } from "node:timers/promises";
import { joinAs, question, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { readEvents } from "@/lib/testing/events";
import { onScriptedSite } from "./support/site";
import { median, percentile } from "./support/statistics";

// A full lecture hall asks within five seconds: once with room in the class's budget, and once without.

const STUDENTS = 200;
const WINDOW_MS = 5000;
const PIECES = 20;

await onScriptedSite({ env: { SOULSCOPE_TOKEN: TOKEN } }, async ({ url }, provider) => {
  provider.script(({ messages }) => ({ text: Array(PIECES).fill(`${messages.at(-1)?.content};`), delayMs: 20 }));
  const teacher = teacherAt(url);
  console.log(`${STUDENTS} students ask within ${WINDOW_MS / 1000} s; a reply takes 0.4 s, and 16 run at once`);
  for (const classTokens of [1_000_000, 30_000]) {
    const { id, code } = await teacher.json("/api/classes", {
      json: { title: "Bench", limits: { classTokens, atOnce: 16, replyTokens: 50 } },
    });
    const students = [];
    for (let at = 0; at < STUDENTS; at++) students.push(await joinAs(url, code, `s${at}`));
    const leaving = new AbortController();
    await Promise.all(students.map((student) => student("/api/class/events", { signal: leaving.signal })));

    const results = await Promise.all(
      students.map(async (student, at) => {
        await sleep((at * WINDOW_MS) / STUDENTS);
        const start = performance.now();
        const events = await readEvents(student("/api/chat", question(`s${at}`)));
        const text = events.map((event) => (event.type === "text" ? event.text : "")).join("");
        const { prompt = 0, completion = 0 } = events.find(({ type }) => type === "usage") ?? {};
        const isWhole = events.at(-1)?.type === "done" && text === `s${at};`.repeat(PIECES);
        return {
          isWhole,
          isRefused: events.at(-1)?.code === "budget_spent" && !text,
          tokens: prompt + completion,
          ms: performance.now() - start,
        };
      }),
    );
    leaving.abort();
    const times = results.filter(({ isWhole }) => isWhole).map(({ ms }) => ms);
    const refused = results.filter(({ isRefused }) => isRefused).length;
    const wrong = STUDENTS - times.length - refused;
    const used = results.reduce((sum, { tokens }) => sum + tokens, 0);
    const { spent } = await teacher.json(`/api/classes/${id}`);
    console.log(
      `  Budget ${classTokens}: ${times.length} answered, ${refused} refused for budget, ${wrong} lost or crossed; ${used} tokens used, ${spent} charged`,
    );
    console.log(
      `    Whole reply after ${Math.round(median(times))} ms (median), ${Math.round(percentile(times, 0.99))} ms (p99)`,
    );
    if (wrong > 0 || used > classTokens || used !== spent) process.exitCode = 1;
  }
});
