"use client";

import { createContext, useContext } from "react";
import type { Actor } from "@/lib/actor";

export const ActorContext = createContext<Actor | null>(null);

/** Decides what is shown. What is allowed is decided by the server. */
export function useRole(): Actor["role"] | undefined {
  return useContext(ActorContext)?.role;
}
