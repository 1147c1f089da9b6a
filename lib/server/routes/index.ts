import type { Route } from "../route";
import { abilityRoutes } from "./abilities";
import { channelRoutes } from "./channels";
import { chatRoutes } from "./chat";
import { chatFileRoutes } from "./chat-files";
import { classRoutes } from "./classes";
import { draftingRoutes } from "./drafting";
import { embeddedRoutes } from "./embedded";
import { handoutRoutes } from "./handouts";
import { influenceRoutes } from "./influence";
import { lessonFileRoutes } from "./lesson-files";
import { lessonRoutes } from "./lessons";
import { libraryRoutes } from "./library";
import { memoryRoutes } from "./memories";
import { modelRoutes } from "./models";
import { openAiRoutes } from "./openai";
import { personaRoutes } from "./personas";
import { planRoutes } from "./plans";
import { promptCacheRoutes } from "./prompt-cache";
import { publicationRoutes } from "./publications";
import { ruleRoutes } from "./rules";
import { runRoutes } from "./runs";
import { sandboxRoutes } from "./sandbox";
import { sessionRoutes } from "./session";
import { siegePlayRoutes } from "./siege-play";
import { siegeRoutes } from "./sieges";
import { studentRoutes } from "./student";
import { suiteRoutes } from "./suites";
import { syncRoutes } from "./sync";
import { versionRoutes } from "./versions";
import { visitorRoutes } from "./visitors";
import { visitRoutes } from "./visits";

export const routes: Route[] = [
  ...chatRoutes,
  ...chatFileRoutes,
  ...syncRoutes,
  ...sessionRoutes,
  ...runRoutes,
  ...ruleRoutes,
  ...classRoutes,
  ...studentRoutes,
  ...suiteRoutes,
  ...influenceRoutes,
  ...openAiRoutes,
  ...personaRoutes,
  ...libraryRoutes,
  ...lessonRoutes,
  ...handoutRoutes,
  ...lessonFileRoutes,
  ...planRoutes,
  ...siegeRoutes,
  ...siegePlayRoutes,
  ...publicationRoutes,
  ...visitorRoutes,
  ...visitRoutes,
  ...channelRoutes,
  ...versionRoutes,
  ...abilityRoutes,
  ...memoryRoutes,
  ...draftingRoutes,
  ...modelRoutes,
  ...embeddedRoutes,
  ...sandboxRoutes,
  ...promptCacheRoutes,
];
