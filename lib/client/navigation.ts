import { useRouter } from "next/navigation";
import { useCallback } from "react";
import { api, toWireError } from "./api";
import { isChatPath } from "./chat/address";
import { toast } from "./toasts";

async function isReachable(): Promise<boolean> {
  const fault = await api("/api/health").then(() => undefined, toWireError);
  if (fault?.code !== "offline") return true;
  toast(fault.message);
  return false;
}

/** Goes to a page of the app, or says why it cannot. Left to Next, the browser's error page would replace the app. */
export function useGo(): (path: string) => Promise<void> {
  const router = useRouter();
  return useCallback(
    async (path) => {
      const isHere = path === "/" ? isChatPath(location.pathname) : location.pathname + location.search === path;
      if (!isHere && (await isReachable())) router.push(path);
    },
    [router],
  );
}
