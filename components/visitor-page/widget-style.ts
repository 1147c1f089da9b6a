// Lengths are in pixels, since the site chooses what a rem is. An important rule of a shadow tree outranks the site's.
export const PHONE = "(max-width: 520px), (max-height: 480px)";

export const WIDGET_STYLE = `
:host { all: initial !important; display: contents !important; direction: ltr !important }
:host::before, :host::after { content: none !important }
.root { --ground: #fdfdfc; --ink: #1d1d1b; --muted: #62625d; --line: #cfcfca; --accent: #4f46c8; --on-accent: #fff;
  display: contents; color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif }
@media (prefers-color-scheme: dark) {
  .root { --ground: #181817; --ink: #ececea; --muted: #a8a8a2; --line: #52524e; --accent: #a5a0f7; --on-accent: #17152e }
}
* { box-sizing: border-box }
[hidden] { display: none !important }
button { display: grid; place-items: center; padding: 0; border: 0; cursor: pointer }
button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linecap: round; stroke-linejoin: round }
.launcher { position: fixed; z-index: 2147483000; right: 20px; bottom: 20px; width: 56px; height: 56px;
  border-radius: 50%; background: var(--accent); color: var(--on-accent); box-shadow: 0 4px 16px #0004 }
dialog { position: fixed; z-index: 2147483001; inset: auto 20px 88px auto; width: 400px;
  height: min(640px, 100% - 108px); max-width: none; max-height: none; margin: 0; padding: 0; overflow: hidden;
  border: 1px solid var(--line); border-radius: 14px; background: var(--ground); color: var(--ink);
  box-shadow: 0 24px 64px -12px #0005 }
iframe { display: block; width: 100%; height: 100%; border: 0 }
.waiting { visibility: hidden }
p { position: absolute; inset: 0; display: grid; place-items: center; margin: 0; padding: 32px; text-align: center;
  color: var(--muted) }
.close { position: absolute; top: 8px; right: 8px; width: 40px; height: 40px; border-radius: 8px; background: none;
  color: var(--muted) }
.close:hover { color: var(--ink) }
.close svg { width: 18px }
@media ${PHONE} { dialog { inset: 0; width: 100%; height: 100%; border: 0; border-radius: 0 } }
@media print { .root { display: none } }
`;
