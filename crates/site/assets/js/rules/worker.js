// Runs a module, off the page's thread. Its first message is the compiled module.

/** @typedef {{memory: WebAssembly.Memory, resize(length: number): void, address(): number, reply(): number}} Exports */

/** @type {WebAssembly.Module} */
let compiled;
/** @type {Exports | null} */
let running = null;

/** @param {object} question */
function replyTo(question) {
  const rules = (running ??= /** @type {Exports} */ (new WebAssembly.Instance(compiled).exports));
  const buffer = (/** @type {number} */ length) => new Uint8Array(rules.memory.buffer, rules.address(), length);
  const bytes = new TextEncoder().encode(JSON.stringify(question));
  rules.resize(bytes.length);
  buffer(bytes.length).set(bytes);
  return JSON.parse(new TextDecoder().decode(buffer(rules.reply())));
}

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    compiled = data;
    return;
  }
  try {
    postMessage(replyTo(data));
  } catch {
    // After a trap, such as running out of memory, the module's state cannot be trusted.
    running = null;
    postMessage({ failure: "rules-failed" });
  }
});
