import { interrupt, resume } from "@/lib/chat/reply";
import { openStep } from "@/lib/chat/steps";
import type { Answer } from "@/lib/chat/types";
import { runTask } from "../tasks";
import { toast } from "../toasts";
import { finish, stream } from "./send";
import { loadThread, updateChat } from "./store";
import { requestsOf } from "./stored-requests";

/** Another device may have answered first. Until the server takes this answer, it counts as barely later than the question. */
const BACKDATED = 0;

/** Answers the call that a reply waits on, and lets the reply go on. */
export function decide({ chatId, id }: Answer, approval: string, approve: boolean): Promise<void> {
  return runTask(chatId, async (signal) => {
    // Another tab may have answered while this one slept.
    const waiting = (await loadThread(chatId))[id];
    if (waiting?.role !== "assistant" || !openStep(waiting.steps)?.calls.some((call) => call.approval === approval))
      return;
    const paused = { ...waiting, requests: await requestsOf(waiting) };
    const resumed = resume(paused, approval, approve);
    // Kept before the call can run, so that no reload and no other tab finds it still asking.
    updateChat(chatId, {}, [resumed], BACKDATED);
    let wasTaken = false;
    const onOpen = (): void => {
      wasTaken = true;
    };
    const finished = await stream(resumed, { path: `/api/approvals/${approval}`, body: { approve }, signal, onOpen });
    const { error } = finished;
    if (wasTaken || !error) return finish(finished);
    if (error.code === "approval_gone") return finish(interrupt(resume(paused, approval, undefined), error), BACKDATED);
    // The server still waits for the answer, and would refuse to take it twice.
    toast(error.message);
    finish(paused, BACKDATED);
  });
}
