import type { ComponentType } from "react";
import { create } from "zustand";
import { toWireError } from "./api";

export interface Toast {
  id: number;
  text: string;
  undo?(): unknown;
}

const SHOWN_MS = 12_000;
let lastId = 0;

/** `Card` stands above the toasts, on every page, for work that outlasts the screen that started it. */
export const useToasts = create<{ toasts: Toast[]; Card?: ComponentType }>(() => ({ toasts: [] }));

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}

export function toast(text: string, undo?: () => unknown): void {
  const id = ++lastId;
  const others = useToasts.getState().toasts.filter((shown) => shown.undo || shown.text !== text);
  useToasts.setState({ toasts: [...others.slice(-2), { id, text, undo }] });
  setTimeout(() => dismissToast(id), SHOWN_MS);
}

export function toastError(error: unknown): void {
  toast(toWireError(error).message);
}
