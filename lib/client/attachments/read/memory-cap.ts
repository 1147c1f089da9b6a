import { MAX_STREAM_BYTES, MAX_STREAMS_BYTES, MEGABYTE } from "./limits";

/**
 * pdf.js unpacks a stream whole and has no limit of its own, so a PDF of a megabyte can ask for gigabytes. All of its
 * decoders grow a `Uint8Array`, and so that constructor is where they are stopped. `onExceeded` gets the limit that was
 * passed, since pdf.js swallows most errors. This changes globals until the returned function is called.
 */
export function capMemory(onExceeded: (limit: number) => void): () => void {
  const originals = { Uint8Array, DecompressionStream };
  let total = 0;
  const capped: Uint8ArrayConstructor = new Proxy(Uint8Array, {
    construct(target, args, newTarget) {
      const [length] = args;
      if (typeof length === "number" && length >= MEGABYTE) {
        total += length;
        if (length > MAX_STREAM_BYTES || total > MAX_STREAMS_BYTES) {
          onExceeded(length > MAX_STREAM_BYTES ? MAX_STREAM_BYTES : MAX_STREAMS_BYTES);
          throw new RangeError("The stream is too large.");
        }
      }
      return Reflect.construct(target, args, newTarget === capped ? target : newTarget);
    },
  });
  // The browser's own inflater would allocate out of sight. Without it, pdf.js uses its own.
  Object.assign(globalThis, { Uint8Array: capped, DecompressionStream: undefined });
  return () => void Object.assign(globalThis, originals);
}
