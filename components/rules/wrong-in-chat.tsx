import type { ReactNode } from "react";
import { questionForTest } from "@/lib/client/attachments/in-tests";
import { MAX_HISTORY } from "@/lib/lab/suite-types";
import { historyIn, type Objected } from "./objected";
import { WrongDialog, type WrongProps } from "./wrong-dialog";

/** For the owner's own chats and comparisons, whose test is made from the request that was sent. */
export function WrongInChat({
  reply,
  loadRequests,
  ...props
}: Objected & Pick<WrongProps, "persona" | "onClose">): ReactNode {
  const { question } = props;
  const loadExchange: WrongProps["loadExchange"] = async () => {
    const [request] = await loadRequests();
    if (!request) return { question, history: [] };
    return { question: questionForTest(question, request), history: historyIn(request, MAX_HISTORY) };
  };
  return <WrongDialog {...props} reply={reply.content} loadExchange={loadExchange} />;
}
