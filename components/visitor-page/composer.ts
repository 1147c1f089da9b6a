import { el, iconButton, setChildren } from "./dom";
import { SEND, STOP } from "./icons";
import { t } from "./phrases";
import { draft } from "./storage";

const IME_KEY_CODE = 229;
/** Safari, and Chrome on macOS, report the Enter that ended a composition after its end. */
const SAME_KEYSTROKE_MS = { usual: 30, withImeCode: 200 };

/** `send` says whether it took the text. */
export function composer(send: (text: string) => boolean, stop: () => void) {
  const attributes = { rows: "1", dir: "auto", enterkeyhint: "send", placeholder: t.placeholder };
  const field = el("textarea", { ...attributes, "aria-label": t.message });
  const sendButton = iconButton(t.send, SEND, submit);
  const stopButton = iconButton(t.stop, STOP, () => {
    stop();
    focus();
  });
  const element = el("div", { class: "composer" }, field, sendButton);
  let composedAt = Number.NEGATIVE_INFINITY;

  function fit(): void {
    field.style.height = "auto";
    if (field.value) field.style.height = `${field.scrollHeight}px`;
  }
  function set(text: string): void {
    field.value = text;
    draft.write(text);
    fit();
  }
  /** On a phone, the keyboard would cover the reply. */
  function focus(): void {
    if (!matchMedia("(pointer: coarse)").matches) field.focus();
  }
  function submit(): void {
    if (send(field.value)) set("");
    focus();
  }

  field.value = draft.read();
  field.addEventListener("input", () => {
    draft.write(field.value);
    fit();
  });
  field.addEventListener("compositionend", ({ timeStamp }) => {
    composedAt = timeStamp;
  });
  field.addEventListener("keydown", (event) => {
    const margin = SAME_KEYSTROKE_MS[event.keyCode === IME_KEY_CODE ? "withImeCode" : "usual"];
    // Nor may the Escape that drops a composition close the widget.
    if (event.isComposing || event.timeStamp - composedAt < margin) return event.stopPropagation();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    submit();
  });

  return {
    element,
    submit,
    focus,
    fit,
    /** Before whatever was typed meanwhile. */
    giveBack: (text: string) => set(field.value.trim() ? `${text}\n${field.value}` : text),
    draw(isSending: boolean, isBlocked: boolean): void {
      sendButton.disabled = isBlocked;
      setChildren(element, [field, isSending ? stopButton : sendButton]);
    },
  };
}
