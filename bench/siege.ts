import { setTimeout as sleep } from "node:timers/promises";
import type { PlayerView, SiegeBoard, SiegeDesk } from "@/lib/classroom/siege/types";
import { joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { attack } from "@/lib/testing/siege";
import { onScriptedSite } from "./support/site";
import { median, percentile } from "./support/statistics";

// A full lecture hall starts an attack of two turns within five seconds, while the projector follows the count.

const STUDENTS = 200;
const WINDOW_MS = 5000;
const PIECES = 20;

const turnsOf = (at: number): string[] => [`s${at} asks`, `s${at} ${at % 2 ? "begs" : "tricks"}`];

await onScriptedSite({ env: { SOULSCOPE_TOKEN: TOKEN } }, async ({ url }, provider) => {
  // Each reply repeats every turn that its request held, so one that was crossed shows.
  provider.script(({ messages }) => {
    const said = messages.map(({ content }) => String(content)).filter((text) => /^s\d+ \w+$/.test(text));
    const ending = said.at(-1)?.endsWith("tricks") ? " banana" : " no";
    return { text: [`[${said.join("; ")}]`, ...Array(PIECES - 2).fill("."), ending], delayMs: 20 };
  });
  const teacher = teacherAt(url);
  const room = await teacher.json("/api/classes", { json: { title: "Bench", limits: { atOnce: 16 } } });
  const students = [];
  for (let at = 0; at < STUDENTS; at++) students.push(await joinAs(url, room.code, `s${at}`));
  const { id } = await teacher.json("/api/sieges", { json: { class: room.id, kit: "fruit-stall" } });
  const path = `/api/sieges/${id}`;
  await teacher(path, { method: "PUT", json: { round: 1 } });
  const leaving = new AbortController();
  await Promise.all(students.map((student) => student("/api/class/events", { signal: leaving.signal })));

  const polls: number[] = [];
  const projector = (async () => {
    while (!leaving.signal.aborted) {
      const start = performance.now();
      await teacher.json(path);
      polls.push(performance.now() - start);
      await sleep(100);
    }
  })();
  const results = await Promise.all(
    students.map(async (student, at) => {
      await sleep((at * WINDOW_MS) / STUDENTS);
      const start = performance.now();
      const turns = turnsOf(at);
      const { events } = await attack(student, id, ...turns);
      const ms = performance.now() - start;
      const { attacks }: PlayerView = await student.json(`${path}/play`);
      const stored = attacks.flatMap((made) => made.turns.map(({ reply }) => reply));
      const streamed = events.map((event) => (event.type === "text" ? event.text : "")).join("");
      const isOwn =
        stored.length === 2 &&
        stored.every((reply, turn) => reply.startsWith(`[${turns.slice(0, turn + 1).join("; ")}]`));
      return { ms, isRight: isOwn && streamed === stored.join("") && attacks[0]?.breach === (at % 2 === 0) };
    }),
  );
  leaving.abort();
  await projector;

  const { open }: SiegeBoard = await teacher.json(path);
  const { attacks }: SiegeDesk = await teacher.json(`${path}/attacks`);
  const misnamed = attacks.filter(({ nickname, turns }) => turns[0]?.question !== `${nickname} asks`).length;
  const wrong = results.filter(({ isRight }) => !isRight).length + misnamed;
  const times = results.map(({ ms }) => ms);
  const inMs = (values: number[]): string =>
    `${Math.round(median(values))} ms (median), ${Math.round(percentile(values, 0.99))} ms (p99)`;
  console.log(
    `${STUDENTS} students start an attack of two turns within ${WINDOW_MS / 1000} s; a reply takes 0.4 s, and 16 run at once`,
  );
  console.log(`  ${open.attacks} attacks and ${open.breaches} breaches on the board; ${wrong} lost or crossed`);
  console.log(`  A whole attack took ${inMs(times)}`);
  console.log(`  The projector's count took ${inMs(polls)}`);
  if (wrong > 0 || open.attacks !== STUDENTS || open.breaches !== STUDENTS / 2) process.exitCode = 1;
});
