// Applies patches to the page. The types are those of patch.go and marks.go.

/** @typedef {{done: number, total: number}} Progress */
/** @typedef {{part: number, phase: string, label: string, stale: boolean, progress: Progress}} Mark */
/**
 * @typedef {object} Patch
 * @property {{old?: number, html?: string, isOutput?: boolean}[]} [parts]
 * @property {Mark[]} [marks]
 * @property {boolean} running
 * @property {Progress} progress
 * @property {string} failure
 * @property {string[]} [panels]
 * @property {string} [key]
 */
/**
 * @typedef {object} Part
 * @property {string} html
 * @property {string} outline What stands for it in the text of a model.
 * @property {[string, Element][]} outputs The elements that the outline names.
 */

let outputCount = 0;

/** @type {(html: string, isOutput?: boolean) => Part} An output is parsed only once, unless it leaves an element open or closes another's. */
const parsePart = (html, isOutput) => {
  /** @type {Part} */
  const part = { html, outline: html, outputs: [] };
  if (!isOutput) return part;
  const template = document.createElement("template");
  template.innerHTML = `<div>${html}<wbr></div>`;
  const wrapper = template.content.firstElementChild;
  if (template.content.childNodes.length !== 1 || wrapper?.lastChild?.nodeName !== "WBR") return part;
  wrapper.lastChild.remove();
  for (const element of [...wrapper.children]) {
    const [name, standIn] = [String(++outputCount), /** @type {Element} */ (element.cloneNode())];
    standIn.setAttribute(outputName, name);
    element.replaceWith(standIn);
    part.outputs.push([name, element]);
  }
  part.outline = wrapper.innerHTML;
  return part;
};

/** @type {(parts: Part[]) => {model: Document, cells: Map<number, Element>}} Also finds the cell that each part opens. */
const parseModel = (parts) => {
  const [opening, number] = ['<div class="cell"', "data-sharkbook-part"];
  const text = parts.map(({ outline }, i) => (outline === opening + ">\n" ? `${opening} ${number}="${i}">\n` : outline)).join("");
  const model = new DOMParser().parseFromString(text, "text/html");
  const cells = new Map();
  for (const cell of model.querySelectorAll(`[${number}]`)) {
    cells.set(Number(cell.getAttribute(number)), cell);
    cell.removeAttribute(number);
  }
  return { model, cells };
};

/** @type {(box: Element, label: string, progress: Progress) => void} Fills a box with a label, and a bar if there is progress to show. */
const showStatus = (box, label, { done, total }) => {
  const text = done < total ? `${label} ${done} / ${total}` : label;
  if (box.textContent === text) return;
  box.replaceChildren(text);
  if (done < total) box.append(Object.assign(document.createElement("progress"), { max: total, value: done, ariaLabel: label }));
};

/** @type {(marks: Map<Element | undefined, Mark>) => void} Gives cells of the page their marks, and takes all others off. */
const showMarks = (marks) => {
  for (const box of document.querySelectorAll(".sharkbook-mark")) {
    const cell = box.parentElement;
    if (!cell || marks.has(cell)) continue;
    for (const name of ["data-phase", "data-stale"]) cell.removeAttribute(name);
    box.remove();
  }
  for (const [cell, { phase, label, stale, progress }] of marks) {
    if (!cell) continue;
    cell.setAttribute("data-phase", phase);
    cell.toggleAttribute("data-stale", stale);
    const box = cell.querySelector(":scope > .sharkbook-mark") ?? cell.appendChild(Object.assign(document.createElement("div"), { className: "sharkbook-mark" }));
    showStatus(box, label, progress);
  }
};

/**
 * Takes charge of the page, once it is parsed. The key is that of the report that it was loaded as, and
 * the overlay is the one element of its body that is not the report's. The first patch is one from nothing.
 * @type {(key: string, overlay: Element) => {apply: (patch: Patch) => void, showStatus: typeof showStatus, runPanelsBy: typeof runPanelsBy}}
 */
const livePage = (key, overlay) => {
  document.body.append(overlay); // out of any element that the author left open
  /** @type {Part[]} */
  let parts = [];
  /** @type {ReturnType<typeof parseModel> | undefined} */
  let shown;

  /** @type {(model: Document, isLoaded: boolean) => Document} Returns a model of the page as it stands, which is emptied unless it is the one wanted. */
  const firstModel = (model, isLoaded) => {
    if (!isLoaded) {
      const loaded = [...document.body.children].filter((element) => element !== overlay);
      for (const element of loaded) element.remove();
      for (const widget of within(loaded, widgets)) widget.dispatchEvent(new Event("sharkbook-removed"));
      model = new DOMParser().parseFromString(document.head.outerHTML, "text/html");
    }
    adopt(model.head, document.head);
    adopt(model.body, document.body);
    return model;
  };

  const changeParts = (/** @type {Patch} */ patch) => {
    // A server that was started again sends everything, though most of it is here.
    const known = new Map(parts.map((part) => [part.html, part]));
    parts = (patch.parts ?? []).map(({ old, html = "", isOutput }) => (old === undefined ? known.get(html) ?? parsePart(html, isOutput) : parts[old]));
    const next = parseModel(parts);
    const [handOver, refocus, scrollBack] = [keepOutputs(), keepFocus(), keepPlace()];
    const old = shown?.model ?? firstModel(next.model, patch.key === key);
    /** @type {Change} */
    const change = { outputs: new Map(parts.flatMap((part) => part.outputs)), added: [], removed: [] };
    updateAttributes(old.documentElement, next.model.documentElement, document.documentElement);
    update(old.head, next.model.head, document.head, change);
    update(old.body, next.model.body, document.body, change);
    shown = next;
    handOver(change);
    runScripts(change.added);
    scrollBack();
    refocus();
  };

  const apply = (/** @type {Patch} */ patch) => {
    if (patch.parts) changeParts(patch);
    namePanels(patch.panels ?? []);
    showMarks(new Map(patch.marks?.map((mark) => {
      const cell = shown?.cells.get(mark.part);
      return [cell && liveOf.get(cell), mark];
    })));
  };
  return { apply, showStatus, runPanelsBy };
};
