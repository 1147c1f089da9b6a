import type { Route } from "../route";
import { chatRoutes } from "./chat";
import { embeddedRoutes } from "./embedded";
import { libraryRoutes } from "./library";
import { modelRoutes } from "./models";
import { openAiRoutes } from "./openai";
import { personaRoutes } from "./personas";
import { sessionRoutes } from "./session";

export const routes: Route[] = [
  ...chatRoutes,
  ...sessionRoutes,
  ...openAiRoutes,
  ...personaRoutes,
  ...libraryRoutes,
  ...modelRoutes,
  ...embeddedRoutes,
];
