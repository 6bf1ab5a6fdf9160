// Keeps what the reader has done when the elements that held it are replaced.

const widgets = ".sharkbook-picture, [data-sharkbook-keep]";

/** @typedef {Element & {sharkbookState?: unknown}} Widget */
/** @typedef {(successor: Widget) => void} Handover */

/** @type {{selector: string, save: (element: Widget) => Handover | undefined}[]} What an output may hold. */
const stateful = [
  {
    selector: widgets,
    save: ({ sharkbookState }) => {
      const state = structuredClone(sharkbookState);
      return state === undefined ? undefined : (successor) => (successor.sharkbookState = state);
    },
  },
  {
    selector: ".output details",
    save: (fold) => {
      const open = fold.hasAttribute("open");
      return (successor) => successor.toggleAttribute("open", open);
    },
  },
  {
    selector: ".output, .output table",
    save: ({ scrollLeft, scrollTop }) => (successor) => (scrollLeft || scrollTop) && successor.scrollTo(scrollLeft, scrollTop),
  },
];

/** @type {WeakMap<Element, Map<string, Handover>>} For each cell, by place. It outlasts an error that takes an output's place for a while. */
const handovers = new WeakMap();

/** @type {(visit: (element: Element, saved: Map<string, Handover>, place: string, save: (element: Widget) => Handover | undefined) => void) => void} */
const eachStateful = (visit) => {
  for (const cell of document.querySelectorAll(".cell:not(.cell *)")) {
    const saved = handovers.get(cell) ?? new Map();
    handovers.set(cell, saved);
    for (const { selector, save } of stateful) {
      /** @type {Record<string, number>} */
      const counts = {};
      for (const element of cell.querySelectorAll(selector)) {
        const kind = [selector, element.getAttribute("data-sharkbook-keep") ?? [element.nodeName, ...[...element.classList].slice(0, 2)]].join();
        visit(element, saved, kind + (counts[kind] = (counts[kind] ?? 0) + 1), save);
      }
    }
  }
};

/** @type {() => (change: Change) => void} Notes the state of outputs. The result hands it over to those that a change has added. */
const keepOutputs = () => {
  const known = new Set();
  eachStateful((element, saved, place, save) => {
    known.add(element);
    const handover = save(element);
    if (handover) saved.set(place, handover);
  });
  return ({ removed }) => {
    eachStateful((element, saved, place) => known.has(element) || saved.get(place)?.(element));
    for (const widget of within(removed, widgets)) widget.dispatchEvent(new Event("sharkbook-removed"));
  };
};

/** @type {() => () => void} Notes the focus. The result gives it to the like of its element, if that has gone. */
const keepFocus = () => {
  const focused = document.activeElement;
  const cell = focused?.closest(".cell:not(.cell *)");
  if (!focused || !cell) return () => {};
  const nameOf = (/** @type {Element} */ element) => ["aria-label", "name", "type"].map((name) => element.getAttribute(name)).join();
  const likes = () => [...cell.querySelectorAll(focused.localName)].filter((element) => nameOf(element) === nameOf(focused));
  const place = likes().indexOf(focused);
  return () => {
    // A script makes its buttons some time after it starts.
    const deadline = performance.now() + 2000;
    const retry = () => {
      if (document.activeElement !== document.body || performance.now() > deadline) return;
      const successor = likes()[place];
      if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
      requestAnimationFrame(retry);
    };
    retry();
  };
};

/** @type {() => () => void} Notes what is in view. The result scrolls the first of that which is left back to its place. */
const keepPlace = () => {
  /** @type {{element: Element, top: number}[]} Those that start in the window, from the top, and then those that reach into it from above. */
  const anchors = [];
  const search = (/** @type {Element} */ parent) => {
    for (const element of parent.children) {
      const { top, bottom, height } = element.getBoundingClientRect();
      if (!height || bottom <= 0 || top > 2 * innerHeight || !modelOf.has(element) || element.matches(".toc")) continue;
      if (top < 0) search(element);
      anchors.push({ element, top });
    }
  };
  if (scrollY > 0) search(document.body);
  anchors.sort((a, b) => Number(a.top < 0) - Number(b.top < 0));
  return () => {
    const anchor = anchors.find(({ element }) => element.getClientRects().length > 0);
    const shift = anchor ? anchor.element.getBoundingClientRect().top - anchor.top : 0;
    if (Math.abs(shift) >= 1) scrollBy({ top: shift, behavior: "instant" });
  };
};
