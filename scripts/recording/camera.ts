import type { Locator, Page } from "@playwright/test";
import sharp from "sharp";

/** More frames would take the processor from the model, and make the file large. */
const FRAME_MS = 120;
const LAST_FRAME_MS = 3000;
const GLIDE_MS = 450;

/** A headless browser draws no pointer. */
async function drawPointer(page: Page): Promise<void> {
  await page.evaluate(() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 99; left: -7px; top: -7px; width: 14px; height: 14px;
      border-radius: 50%; background: #0004; outline: 1.5px solid #fff; pointer-events: none; translate: 50vw 70vh;
      transition: translate 0.35s`;
    addEventListener("pointermove", ({ x, y }) => dot.style.setProperty("translate", `${x}px ${y}px`), true);
  });
}

export async function pointAt(target: Locator): Promise<void> {
  await target.hover();
  await target.page().waitForTimeout(GLIDE_MS);
}

export async function press(target: Locator): Promise<void> {
  await pointAt(target);
  await target.click();
}

/** A GIF of the page during `act`. Each frame stays for as long as it was on screen. */
export async function film(page: Page, act: () => Promise<void>): Promise<Buffer> {
  await drawPointer(page);
  const session = await page.context().newCDPSession(page);
  const frames: { at: number; data: string }[] = [];
  session.on("Page.screencastFrame", ({ data, sessionId }) => {
    const [at, last] = [performance.now(), frames.at(-1)];
    if (last && at - last.at < FRAME_MS) last.data = data;
    else if (last?.data !== data) frames.push({ at, data });
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
  });
  await session.send("Page.startScreencast", { format: "png" });
  await act();
  await session.send("Page.stopScreencast");
  const delay = frames.map(({ at }, index) => Math.round((frames[index + 1]?.at ?? at + LAST_FRAME_MS) - at));
  const pictures = frames.map(({ data }) => Buffer.from(data, "base64"));
  return sharp(pictures, { join: { animated: true }, limitInputPixels: false })
    .gif({ delay, dither: 0, effort: 3, interFrameMaxError: 4 })
    .toBuffer();
}
