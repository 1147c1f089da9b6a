import { z } from "zod";
import { readBytes, readJson } from "@/lib/http/body";
import { suggestTests } from "@/lib/lab/suggest";
import { addQuestion, listSuites, openSuite, readSuiteFile, saveSuite } from "@/lib/lab/suites/library";
import { readQuestions } from "@/lib/lab/suites/questions";
import { normaliseText } from "@/lib/text/decode";
import { MAX_FILE_BYTES } from "@/lib/workspace/files";
import type { Route } from "../route";

const saveSchema = z.object({
  source: z.string().max(MAX_FILE_BYTES).transform(normaliseText),
  version: z.string().nullish(),
});
const questionSchema = z.object({
  question: z.string().trim().min(1).max(20_000),
  persona: z.string().default("soul"),
});
const undoSchema = z.object({ file: z.string().regex(/^suites\/[^/\\]+\.ya?ml$/), receipt: z.string() });

export const suiteRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/suites",
    access: "owner",
    handle: ({ app, locale }) => listSuites(app.workspace, locale),
  },
  {
    method: "GET",
    path: "/api/suites/:name",
    access: "owner",
    handle: ({ app, param }) => openSuite(app.workspace, param("name")),
  },
  {
    method: "PUT",
    path: "/api/suites/:name",
    access: "owner",
    async handle({ app, request, param }) {
      const { source, version } = await readJson(request, saveSchema);
      return saveSuite(app.workspace, param("name"), source, version);
    },
  },
  {
    method: "DELETE",
    path: "/api/suites/:name",
    access: "owner",
    handle: ({ app: { workspace }, param }) =>
      workspace.exclusively(() => {
        const { file } = readSuiteFile(workspace, param("name"));
        return { file, receipt: workspace.remove(file) };
      }),
  },
  {
    method: "POST",
    path: "/api/suites/:name/undelete",
    access: "owner",
    async handle({ app, request }) {
      const { file, receipt } = await readJson(request, undoSchema);
      await app.workspace.exclusively(() => app.workspace.undoRemove(file, receipt));
    },
  },
  {
    method: "POST",
    path: "/api/suites/:name/questions",
    access: "owner",
    async handle({ app: { workspace }, request, param }) {
      const { question, persona } = await readJson(request, questionSchema);
      return addQuestion(workspace, param("name"), question, persona);
    },
  },
  {
    method: "POST",
    path: "/api/read-questions",
    access: "owner",
    async handle({ request, url: { searchParams } }) {
      const tests = readQuestions(await readBytes(request, 1024 * 1024), searchParams.get("column") ?? undefined);
      return searchParams.has("checks") ? tests : tests.map(({ question }) => question);
    },
  },
  {
    method: "POST",
    path: "/api/personas/:id/suggest-tests",
    access: "owner",
    handle: ({ app, request, param }) => suggestTests(app, param("id"), request.signal),
  },
];
