// Plain HTTP on a LAN has neither crypto.randomUUID nor crypto.subtle.

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36).padStart(7, "0")).join("");
}

/** A key for a text within one chat: its length and three 32-bit multiplicative hashes. Not for security. */
export function textKey(text: string): string {
  const lanes = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d].map((multiplier) => {
    let hash = multiplier;
    for (let i = 0; i < text.length; i++) {
      hash = Math.imul(hash ^ text.charCodeAt(i), multiplier);
      hash ^= hash >>> 15;
    }
    return hash >>> 0;
  });
  return [text.length, ...lanes].map((part) => part.toString(36)).join("-");
}
