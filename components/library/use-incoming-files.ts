import { useEffect, useState } from "react";

/** Pasted text has no file name, which lets the server tell that it should not name a persona after it. */
export function textAsFile(text: string): File {
  return new File([text], "");
}

/** Hands over what is dropped or pasted anywhere on the page. Returns whether files are being dragged over it. */
export function useIncomingFiles(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null): void => {
      setDragging(false);
      const isTyping =
        event.target instanceof Element &&
        event.target.closest("input:not([type=checkbox]), textarea, [contenteditable]");
      const text = isTyping ? "" : (data?.getData("text/plain") ?? "");
      // A spreadsheet's cells come as text and as a picture, and a copied file as itself and its name.
      const files =
        data?.files.length && !text.includes("\t") ? [...data.files] : text.trim() ? [textAsFile(text)] : [];
      if (files.length === 0) return;
      event.preventDefault();
      onFiles(files);
    };
    const hover = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", () => setDragging(false), { signal });
    return () => listening.abort();
  }, [onFiles]);
  return dragging;
}
