// Runs the panels of display.Explore: when a control changes, it shows the view that a runner gives.
(() => {
  /** @typedef {Record<string, string>} Values Those of the controls that the reader has set, by label. */
  /** @typedef {{controls: string, outputs: string}} View The HTML of a panel at one setting. */
  /** @typedef {(values: Values, signal: AbortSignal) => Promise<View>} Runner Whatever runs a panel's function. */
  /**
   * A page with a kernel sets sharkbookRunner, and then sends a panel the event "sharkbook-refresh"
   * whenever it has another function. Without one, a panel has only its table. The event "sharkbook-set" gives
   * a panel the Values in its detail. A runner that cannot run anything fails with a NotSupportedError.
   * @typedef {Window & {sharkbookRunner?: (panel: HTMLElement) => Runner}} Host
   */
  /** @typedef {HTMLElement & {sharkbookStarted?: boolean, sharkbookState?: State}} Panel */
  /** @typedef {{values: Map<string, string>, view?: View}} State What a panel passes on to one that replaces it. */
  /** @typedef {{setting: {label: string, value: string, slider: boolean}[], controls: number[], outputs: number[]}} Entry */
  /** @typedef {{pieces: string[], views: Entry[]}} Table Of the views that start with some values, the first has the rest at their first. */
  /** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

  /** A run this young, in milliseconds, may finish though a newer value waits. Otherwise a steady drag would show nothing. */
  const grace = 60;

  /** @type {(packed: string) => Runner} */
  const tableRunner = (packed) => {
    /** @type {Promise<Table> | undefined} */
    let table;
    return async (values) => {
      table ??= new Response(new Blob([Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
      const { pieces, views } = await table;
      let fitting = views;
      for (let i = 0; i < fitting[0].setting.length; i++) {
        const { label, value: first, slider } = fitting[0].setting[i];
        const wanted = Object.hasOwn(values, label) ? values[label] : first;
        const miss = (/** @type {string} */ value) => (slider ? Math.abs(Number(value) - Number(wanted)) : Number(value !== wanted));
        const best = fitting.map((entry) => entry.setting[i]?.value ?? first).reduce((a, b) => (miss(b) < miss(a) ? b : a));
        fitting = fitting.filter((entry) => entry.setting[i]?.value === best);
      }
      const join = (/** @type {number[]} */ places) => places.map((place) => pieces[place]).join("");
      return { controls: join(fitting[0].controls), outputs: join(fitting[0].outputs) };
    };
  };

  /** @type {(row: Element) => Field} */
  const fieldOf = (row) => /** @type {Field} */ (row.querySelector("input, select, textarea"));
  /** @type {(field: Field) => string} */
  const valueOf = (field) => (field.type === "checkbox" ? String(/** @type {HTMLInputElement} */ (field).checked) : field.value);
  /** @type {(field: Field) => void} */
  const showNumber = (field) => field.nextElementSibling?.replaceChildren(field.value);
  /** @type {(markup: string) => DocumentFragment} Its scripts run once it is in the page. */
  const parse = (markup) => document.createRange().createContextualFragment(markup);

  /**
   * Brings the controls in line with a view. One that stays is not moved, so it keeps the focus and the
   * pointer. Its value is set only if the reader has not gone on, and never in a text, where a syllable may be half typed.
   * @type {(box: HTMLElement, markup: string, settled: boolean) => void}
   */
  const updateControls = (box, markup, settled) => {
    const keyOf = (/** @type {Element} */ row) => row.getAttribute("data-key");
    const rows = [...parse(markup).children];
    for (const old of [...box.children]) if (!rows.some((row) => keyOf(row) === keyOf(old))) old.remove();
    rows.forEach((row, i) => {
      const old = [...box.children].find((other) => keyOf(other) === keyOf(row));
      if (box.children[i] !== (old ?? row)) box.insertBefore(old ?? row, box.children[i] ?? null);
      if (!old || !settled) return;
      const [field, now] = [fieldOf(old), fieldOf(row)];
      if (field === document.activeElement && field.type === "textarea" || valueOf(field) === valueOf(now)) return;
      Object.assign(field, field.type === "checkbox" ? { checked: valueOf(now) === "true" } : { value: now.value });
      showNumber(field);
    });
  };

  /** @type {(views: HTMLElement, markup: string) => Promise<void>} Draws outputs out of sight, and then swaps them in. */
  const updateOutputs = async (views, markup) => {
    const layer = document.createElement("div");
    layer.style.visibility = "hidden";
    layer.append(parse(markup));
    // A chart keeps its zoom, and a player its frame.
    for (const kind of [".sharkbook-chart", ".sharkbook-replay"]) {
      const before = /** @type {NodeListOf<Panel>} */ (views.querySelectorAll(kind));
      layer.querySelectorAll(kind).forEach((picture, i) => Object.assign(picture, { sharkbookState: structuredClone(before[i]?.sharkbookState) }));
    }
    views.append(layer);
    await Promise.resolve(); // Charts start.
    for (let turns = 0; turns < 50 && layer.querySelector(".sharkbook-replay:not(:has(input))"); turns++) {
      await new Promise((resume) => setTimeout(resume, 4));
    }
    const embedded = [...layer.querySelectorAll("img")].filter((image) => image.offsetWidth && image.src.startsWith("data:"));
    await Promise.allSettled(embedded.map((image) => image.decode()));
    while (layer.previousElementSibling) layer.previousElementSibling.remove();
    layer.style.visibility = "";
  };

  /** @type {(panel: Panel) => void} */
  const start = (panel) => {
    const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (panel.querySelector(":scope > " + selector));
    const [box, notice, views] = [part(".sharkbook-controls"), part(".sharkbook-notice"), part(".sharkbook-views")];
    const packed = part('script[type="application/x-settings"]')?.textContent;
    const table = packed && window.DecompressionStream ? tableRunner(packed) : undefined;
    const live = () => /** @type {Host} */ (window).sharkbookRunner?.(panel);
    const [reason, firstControls] = [notice.textContent, box.innerHTML];
    /** @type {State} */
    const state = (panel.sharkbookState ??= { values: new Map() });
    const enable = () => {
      notice.textContent = live() ? "" : reason;
      if (live() ?? table) for (const row of box.children) Object.assign(fieldOf(row), { disabled: false, readOnly: !live() });
    };
    /** @type {(view: View, settled: boolean) => Promise<void>} */
    const show = (view, settled) => {
      state.view = view;
      updateControls(box, view.controls, settled);
      enable();
      return updateOutputs(views, view.outputs);
    };

    let waiting = false;
    let shown = Promise.resolve();
    /** @type {{stopper: AbortController, began: number} | undefined} */
    let running;
    const follow = async () => {
      const run = live() ?? table;
      if (!run) return;
      waiting = true;
      if (running) {
        const { stopper, began } = running;
        setTimeout(() => stopper.abort(), began + grace - performance.now());
        return;
      }
      views.ariaBusy = "true";
      while (waiting && panel.isConnected) {
        waiting = false;
        running = { stopper: new AbortController(), began: performance.now() };
        try {
          const view = await run(Object.fromEntries(state.values), running.stopper.signal);
          await shown;
          enable();
          if (view.controls !== state.view?.controls || view.outputs !== state.view.outputs) await show(view, !waiting);
          else updateControls(box, view.controls, !waiting);
        } catch (error) {
          if (waiting) continue;
          const isUnsupported = error instanceof Error && error.name === "NotSupportedError" && views.hasChildNodes();
          if (isUnsupported) { // The outputs stay, and the controls go back to their values.
            if (!state.view) state.values.clear();
            if (document.activeElement instanceof HTMLTextAreaElement && box.contains(document.activeElement)) document.activeElement.blur();
            updateControls(box, state.view?.controls ?? firstControls, true);
          }
          notice.textContent = error instanceof Error ? error.message : String(error);
          if (isUnsupported) continue;
          // The outputs are those of other values.
          state.view = undefined;
          views.replaceChildren();
        }
      }
      running = undefined;
      views.ariaBusy = "false";
    };

    box.addEventListener("input", ({ target }) => {
      const field = /** @type {Field} */ (target);
      state.values.set(field.closest("label")?.dataset.label ?? "", valueOf(field));
      showNumber(field);
      follow();
    });
    const refresh = () => {
      enable();
      if (state.values.size > 0) follow();
    };
    panel.addEventListener("sharkbook-refresh", refresh);
    panel.addEventListener("sharkbook-set", (event) => {
      state.values = new Map(Object.entries(/** @type {CustomEvent<Values>} */ (event).detail));
      follow();
    });
    panel.addEventListener("sharkbook-removed", () => running?.stopper.abort());
    if (state.view) { // of the panel that this one replaces
      views.firstElementChild?.setAttribute("style", "visibility: hidden");
      shown = show(state.view, true);
    }
    refresh();
  };

  const startAll = () => {
    for (const panel of /** @type {NodeListOf<Panel>} */ (document.querySelectorAll(".sharkbook-explore"))) {
      if (panel.sharkbookStarted) continue;
      panel.sharkbookStarted = true;
      start(panel);
    }
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", startAll);
  else startAll();
})();
