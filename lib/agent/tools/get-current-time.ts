import { z } from "zod";
import { localTime } from "@/lib/prompt/clock";
import { defineTool, type Tool } from "./tool";

export const getCurrentTime: Tool = defineTool({
  name: "get_current_time",
  description: "Get the date and time now, in the user's time zone.",
  schema: z.object({}),
  roles: ["owner", "api", "student"],
  concurrent: true,
  run(_args, { input }) {
    const { date, weekday, time, timeZone } = localTime(input.now ?? new Date(), input.timeZone);
    return `${weekday} ${date} ${time} (${timeZone})`;
  },
});
