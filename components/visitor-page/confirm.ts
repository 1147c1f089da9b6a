import { button, el } from "./dom";
import { t } from "./phrases";

/** Our own, since browsers refuse `confirm` to a frame from another site. */
export function confirmed(title: string, text: string, action: string, look: "danger" | "primary"): Promise<boolean> {
  const cancel = button({ class: "outlined" }, () => dialog.close(), t.cancel);
  const accept = button({ class: look }, () => dialog.close("yes"), action);
  const parts = [el("h2", {}, title), el("p", {}, text), el("div", {}, cancel, accept)];
  const dialog = el("dialog", { "aria-label": title }, ...parts);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
