// A preview is a frame inside this page, which is a frame inside the site. It takes two, because no policy stops a
// frame from going to another address except its parent's. The inner frame inherits this page's policies, and each
// has an opaque origin of its own.

const POLICY = [
  "sandbox allow-scripts allow-forms",
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval'",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "media-src data: blob:",
  "font-src data:",
  "frame-src 'none'",
  "worker-src 'none'",
  // A form's own script hears of `submit`, and nothing is sent.
  "form-action 'none'",
  "base-uri 'none'",
  "frame-ancestors 'self'",
].join("; ");

/**
 * Runs before the previewed page. Dropping WebRTC is a hurdle for browsers without Connection-Allowlist. The rest
 * is no defence: it keeps ordinary pages working where storage throws, alerts are refused and links lead nowhere.
 */
const PRELUDE = `<script>(() => {
  for (const name of Object.getOwnPropertyNames(window)) if (/^(webkit)?RTC/.test(name)) delete window[name];
  for (const name of ["localStorage", "sessionStorage"]) {
    const methods = {
      getItem: (key) => (Object.hasOwn(value, key) ? String(value[key]) : null),
      setItem: (key, text) => void (value[key] = String(text)),
      removeItem: (key) => void delete value[key],
      clear: () => Object.keys(value).forEach(methods.removeItem),
      key: (index) => Object.keys(value)[index] ?? null,
    };
    const hidden = Object.entries(methods).map(([key, method]) => [key, { value: method }]);
    const value = Object.create(null, { ...Object.fromEntries(hidden), length: { get: () => Object.keys(value).length } });
    Object.defineProperty(window, name, { value });
  }
  window.alert = (text = "") => {
    const box = Object.assign(document.createElement("dialog"), { textContent: text, onclose: () => box.remove() });
    box.style.cssText = "margin:auto;padding:1em 1.5em;border:1px solid #888;border-radius:.5em;font:1rem system-ui;white-space:pre-wrap";
    const ok = Object.assign(document.createElement("button"), { textContent: "OK", onclick: () => box.close() });
    ok.style.cssText = "all:revert;display:block;margin:1em 0 0 auto";
    box.append(ok);
    document.documentElement.append(box);
    box.showModal();
  };
  addEventListener("submit", (event) => event.target.method === "dialog" || event.preventDefault());
  addEventListener("click", (event) => {
    const href = event.target.closest?.("a[href]")?.getAttribute("href");
    if (href === undefined || event.defaultPrevented || /^javascript:/i.test(href)) return;
    event.preventDefault();
    if (href.startsWith("#")) location.replace("about:srcdoc" + href);
  });
})()</script>`;

const PAGE = `<!doctype html>
<meta charset="utf-8">
<title>Soulscope</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
<body>
<script>
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || parent === window || document.querySelector("iframe")) return;
    const say = (word) => parent.postMessage(word, "*");
    const frame = document.createElement("iframe");
    frame.sandbox = data.runs ? "allow-scripts allow-forms" : "";
    frame.title = data.title;
    frame.srcdoc = ${JSON.stringify(PRELUDE).replaceAll("<", "\\u003c")} + data.page;
    addEventListener("securitypolicyviolation", () => say("left"));
    say("shown");
    document.body.append(frame);
  });
</script>`;

/** The same for everyone. The site hands it the page to show, by `postMessage`. */
export function sandboxPage(): Response {
  return new Response(PAGE, {
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": POLICY,
      // Closes what a CSP does not govern: WebRTC, preconnect and DNS prefetch.
      "connection-allowlist": "();webrtc=block",
      "x-dns-prefetch-control": "off",
      "referrer-policy": "no-referrer",
    },
  });
}
