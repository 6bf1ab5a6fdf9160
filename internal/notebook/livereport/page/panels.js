// Keeps the values of the controls in the page's address, as #1.smell=3 for the first panel. An address never holds code.

/** @typedef {HTMLElement & {sharkbookState?: {values: Map<string, string>}}} ControlPanel See Panel in export/controls.js. */

/** @type {() => ControlPanel[]} */
const allPanels = () => [...document.querySelectorAll(".sharkbook-explore")].map((panel) => /** @type {ControlPanel} */ (panel));

const valuesKey = "sharkbook values of " + location.pathname;

/** @type {() => string} */
const valuesAsText = () =>
  String(new URLSearchParams(allPanels().flatMap((panel, i) => [...(panel.sharkbookState?.values ?? [])].map(([label, value]) => [`${i + 1}.${label}`, value]))));

/** @type {() => string} */
const linkWithValues = () => Object.assign(new URL(location.href), { hash: valuesAsText() || (hasValues(location.hash) ? "" : location.hash) }).href;

const hasValues = (/** @type {string} */ fragment) => /^#\d+\.[^=]*=/.test(fragment);

/** Notes the values. The tab keeps them too, since a link to a heading takes their place in the address. */
const keepValues = () => {
  try {
    history.replaceState(history.state, "", linkWithValues());
    sessionStorage.setItem(valuesKey, valuesAsText());
  } catch {
    // The browser allows neither in a sandboxed frame, and Copy link still works.
  }
};

/** @type {(text: string) => void} Gives each panel its values among those of a text, and the rest their first. */
const setValues = (text) => {
  const all = [...new URLSearchParams(text)];
  allPanels().forEach((panel, i) => {
    const own = all.filter(([name]) => name.startsWith(`${i + 1}.`)).map(([name, value]) => [name.slice(name.indexOf(".") + 1), value]);
    if (own.length > 0 || panel.sharkbookState?.values.size) panel.dispatchEvent(new CustomEvent("sharkbook-set", { detail: Object.fromEntries(own) }));
  });
};

const restoreValues = () => {
  if (hasValues(location.hash)) {
    setValues(location.hash.slice(1));
    const isReload = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0])?.type === "reload";
    if (!isReload) allPanels()[parseInt(location.hash.slice(1)) - 1]?.scrollIntoView();
    return;
  }
  try {
    if (location.hash) setValues(sessionStorage.getItem(valuesKey) ?? "");
  } catch {
    // Then none was kept.
  }
};
