import { expect, test } from "vitest";
import { caller, joinAs, TOKEN, teacherAt } from "@/lib/testing/classroom";
import { holderAt, visitorAt } from "@/lib/testing/publishing";
import { startTestApp } from "@/lib/testing/test-app";
import { routes } from ".";

// Written out by hand, so that a new route fails here until someone has decided who may use it.
const WHO = {
  "owner student stranger visitor key": `
    GET /api/health, GET /api/session, POST /api/join, DELETE /api/join, GET /api/lessons, GET /api/join`,
  "owner student": `
    POST /api/chat, POST /api/preview, POST /api/compare, POST /api/draft-persona, GET /api/model,
    GET /api/personas, GET /api/personas/:id, PUT /api/personas/:id, GET /api/personas/:id/versions,
    GET /api/personas/:id/history, GET /api/personas/:id/versions/:version,
    GET /api/lessons/:id, POST /api/lessons/:id/guard, POST /api/lessons/:id/tally,
    DELETE /api/prompt-cache/:chat, GET /api/sandbox,
    GET /api/sieges/:id/play, POST /api/sieges/:id/attacks, POST /api/sieges/:id/patch`,
  student: `
    GET /api/class, GET /api/class/events, POST /api/class/prediction, POST /api/class/challenge,
    GET /api/class/seat`,
  visitor: `
    GET /api/p/:id, POST /api/p/:id/messages, POST /api/p/:id/reset, PUT /api/p/:id/thumb,
    DELETE /api/p/:id/conversations`,
  "owner key": "GET /v1/models, GET /v1/models/:id, POST /v1/chat/completions, POST /v1/responses",
  owner: `
    GET /api/channels, PUT /api/channels/:id, DELETE /api/channels/:id, PUT /api/channels/:id/people/:person,
    GET /api/publications/:id/channels, POST /api/publications/:id/channels,
    GET /api/publications/:id/visits, DELETE /api/publications/:id/visits, GET /api/publications/:id/visits/:visit,
    DELETE /api/publications/:id/visits/:visit, POST /api/publications/:id/seen, POST /api/personas/:id/publish/preview,
    POST /api/personas/:id/publish, GET /api/personas/:id/publish, GET /api/publications, GET /api/publications/:id,
    DELETE /api/publications/:id, PUT /api/publications/:id, GET /api/publications/:id/keys, POST /api/publications/:id/keys,
    DELETE /api/publications/:id/keys/:key,
    GET /api/classes/:id/handout, POST /api/classes/:id/steps,
    POST /api/lesson-files, GET /api/lesson-files/:id, PUT /api/lesson-files/:id, DELETE /api/lesson-files/:id,
    POST /api/lesson-files/:id/duplicate, POST /api/lesson-files/:id/steps, GET /api/lesson-trash,
    POST /api/lesson-trash/:receipt, DELETE /api/lesson-trash/:receipt, GET /api/plans, POST /api/plans,
    GET /api/plans/:id, PUT /api/plans/:id, DELETE /api/plans/:id,
    GET /api/sieges, POST /api/sieges, GET /api/sieges/:id, PUT /api/sieges/:id, DELETE /api/sieges/:id,
    POST /api/sieges/:id/rehearsal, GET /api/sieges/:id/attacks, PUT /api/sieges/:id/attacks/:attack,
    GET /api/sync, DELETE /api/sync, POST /api/sync/pull, POST /api/sync/push, POST /api/sync/lacking,
    GET /api/sync/addresses, POST /api/chat-folders, PUT /api/chat-folder,
    POST /api/approvals/:id, GET /api/chat-folder, DELETE /api/chat-folder, GET /api/chat-file,
    PUT /api/chat-file, DELETE /api/chat-file, GET /api/runs, GET /api/runs/summaries, POST /api/runs/plan, POST /api/runs,
    GET /api/runs/:id, GET /api/runs/:id/replies, GET /api/runs/:id/export, GET /api/runs/:id/against/:other,
    POST /api/runs/:id/again,
    POST /api/runs/:id/cancel, POST /api/runs/:id/resume, DELETE /api/runs/:id, GET /api/classes,
    POST /api/classes, GET /api/classes/:id, PUT /api/classes/:id, DELETE /api/classes/:id,
    GET /api/classes/:id/students/:student,
    DELETE /api/classes/:id/students/:student, GET /api/classes/:id/events, GET /api/classes/:id/export,
    GET /api/suites, GET /api/suites/:name, PUT /api/suites/:name, DELETE /api/suites/:name,
    POST /api/suites/:name/undelete, POST /api/suites/:name/questions, POST /api/read-questions,
    GET /api/personas/:id/rules, POST /api/personas/:id/rules/plan, POST /api/personas/:id/rules/runs,
    POST /api/personas/:id/rules/wrong, GET /api/runs/:id/rules, GET /api/runs/:id/rules/:rule,
    POST /api/runs/:id/verdicts,
    POST /api/personas/:id/suggest-tests, POST /api/influence,
    POST /api/personas/:id/restore, POST /api/import/preview, POST /api/personas,
    POST /api/personas/:id/duplicate, POST /api/personas/:id/rename, DELETE /api/personas/:id,
    GET /api/persona-trash, POST /api/persona-trash/purge, GET /api/persona-moves,
    POST /api/personas/:id/undelete, GET /api/personas/:id/export, GET /api/abilities,
    PUT /api/abilities/:kind/:name, GET /api/personas/:id/memories, POST /api/personas/:id/memories,
    PUT /api/personas/:id/memories/:memory, DELETE /api/personas/:id/memories/:memory, GET /api/model/settings,
    PUT /api/model/settings, DELETE /api/model/settings/:provider, POST /api/model/list, POST /api/model/test,
    GET /api/embedded, POST /api/embedded/use, POST /api/embedded/cancel, POST /api/embedded/remove,
    POST /api/embedded/mirror, POST /api/embedded/answer-now, POST /api/read-ahead, DELETE /api/prompt-cache`,
};

const table = new Map(
  Object.entries(WHO).flatMap(([who, list]) => list.split(",").map((route) => [route.trim(), who])),
);

test("every route is in the table", () => {
  expect(routes.map(({ method, path }) => `${method} ${path}`).sort()).toEqual([...table.keys()].sort());
});

test("every route lets in whom the table says, and nobody else", async () => {
  const { url } = await startTestApp({ env: { SOULSCOPE_TOKEN: TOKEN } });
  const owner = teacherAt(url);
  const { code } = await owner.json("/api/classes", { json: { title: "c" } });
  const { publication } = await owner.json("/api/personas/soul/publish", { json: {} });
  const { secret } = await owner.json(`/api/publications/${publication}/keys`, { json: { name: "k" } });
  const outsiders = { stranger: caller(url), visitor: visitorAt(url), key: holderAt(url, secret) };
  const callers = { owner, student: await joinAs(url, code, "s"), ...outsiders };
  const admitted = new Map();
  for (const route of table.keys()) {
    const [method, path] = route.split(" ");
    const names = [];
    for (const [name, call] of Object.entries(callers)) {
      const response = await call(path.replace(/:\w+/g, "x"), { method, json: method === "GET" ? undefined : {} });
      await response.body?.cancel();
      expect(response.status, `${route} as ${name}`).not.toBe(500);
      if (response.status !== 401 && response.status !== 403) names.push(name);
    }
    // That route gave up the seat.
    if (route === "DELETE /api/join") callers.student = await joinAs(url, code, "s");
    admitted.set(route, names.join(" "));
  }
  expect(admitted).toEqual(table);
});
