import { AppError } from "@/lib/errors";
import type { Route } from "../route";

const MAX_LISTED = 200;

export const versionRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/personas/:id/versions",
    access: "member",
    async handle({ app, param }) {
      const id = param("id");
      try {
        // Reading records what is on disk now.
        app.personas.read(id);
      } catch (error) {
        // A file that is gone or spoilt still has its past, which is the way to bring it back.
        if (!(error instanceof AppError) || (await app.versions.list(id)).length === 0) throw error;
      }
      return (await app.versions.list(id)).slice(0, MAX_LISTED);
    },
  },
];
