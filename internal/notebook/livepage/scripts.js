// Runs the scripts of new elements as they would run in a page that is loading.

/** @type {(roots: Element[], selector: string) => Element[]} The elements that fit, among some and beneath them. */
const within = (roots, selector) => roots.flatMap((root) => [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)]);

/** @type {(script: Element, text: string) => Element} Puts a copy, which runs, in the place of a script that has not. */
const activate = (script, text) => {
  const copy = document.createElementNS(script.namespaceURI, "script");
  for (const attribute of script.attributes) copy.setAttributeNodeNS(document.importNode(attribute));
  copy.textContent = text;
  const model = modelOf.get(script);
  if (model) link(model, copy);
  script.replaceWith(copy);
  return copy;
};

/**
 * Stands in for what works only while a page loads: writing to it, and waiting for the end of that.
 * @type {(late: (() => void)[]) => () => void} The listeners that wait are added to late. The result undoes it all.
 */
const pretendToLoad = (late) => {
  const own = [window, document].map((target) => {
    /** @type {EventTarget["addEventListener"]} */
    const addEventListener = (type, listener, options) => {
      if (type !== "DOMContentLoaded" && type !== "load") EventTarget.prototype.addEventListener.call(target, type, listener, options);
      else late.push(() => (typeof listener === "function" ? listener.call(target, new Event(type)) : listener?.handleEvent(new Event(type))));
    };
    return Object.assign(target, { addEventListener });
  });
  document.write = document.writeln = (...texts) => document.currentScript?.insertAdjacentHTML("beforebegin", texts.join(""));
  const { onload } = window;
  return () => {
    for (const target of own) Reflect.deleteProperty(target, "addEventListener");
    if (window.onload !== onload) late.push(() => window.onload?.(new Event("load")));
  };
};

/** @type {(script: Element, late: (() => void)[]) => Promise<void>} */
const runScript = async (script, late) => {
  const text = script.textContent ?? "";
  // A top-level const or let lasts as long as the page, so an edited script declares its own in a block.
  let redeclares = false;
  const notice = (/** @type {ErrorEvent} */ event) => {
    redeclares = event.error instanceof SyntaxError && /already been declared|redeclaration|duplicate variable/.test(event.message);
    if (redeclares) event.preventDefault();
  };
  addEventListener("error", notice);
  const stopPretending = pretendToLoad(late);
  let copy = activate(script, text);
  removeEventListener("error", notice);
  if (redeclares) copy = activate(copy, `{${text}\n}`);
  if (copy.matches("[src]:not([async], [nomodule])")) {
    await new Promise((done) => ["load", "error"].forEach((type) => copy.addEventListener(type, done)));
  }
  stopPretending();
};

/** Scripts run in order, also from one patch to the next, since one may load what another uses. */
let scriptsDone = Promise.resolve();

/** @type {(roots: Element[]) => void} */
const runScripts = (roots) => {
  const scripts = within(roots, "script").filter((script) => /^$|^module$|^importmap$|^\w+\/(java|ecma)script$/i.test(script.getAttribute("type") ?? ""));
  scriptsDone = scriptsDone.then(async () => {
    /** @type {(() => void)[]} */
    const late = [];
    for (const script of scripts) if (script.isConnected) await runScript(script, late);
    late.forEach((listener) => queueMicrotask(listener));
  });
};
