// Connects the page's panels of controls to their functions. See Runner in export/controls.js.

/** @typedef {(panel: string, values: Record<string, string>, signal: AbortSignal) => Promise<{controls: string, outputs: string}>} Explore */

/** @type {WeakMap<Element, string>} The ID of each panel's function. The HTML has none, since it is the same in every run. */
const panelIDs = new WeakMap();

/** @type {(explore: Explore) => void} Says what runs the functions. */
const runPanelsBy = (explore) => {
  const sharkbookRunner = (/** @type {Element} */ panel) => {
    if (!panelIDs.has(panel)) return undefined;
    return (/** @type {Record<string, string>} */ values, /** @type {AbortSignal} */ signal) => explore(panelIDs.get(panel) ?? "", values, signal);
  };
  Object.assign(window, { sharkbookRunner });
};

/** @type {(ids: string[]) => void} Gives the panels their IDs, in order, and tells those that have a new one. */
const namePanels = (ids) => {
  document.querySelectorAll(".sharkbook-explore").forEach((panel, i) => {
    if (i >= ids.length || panelIDs.get(panel) === ids[i]) return;
    panelIDs.set(panel, ids[i]);
    panel.dispatchEvent(new Event("sharkbook-refresh"));
  });
};
