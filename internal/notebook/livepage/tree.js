// Changes the page's elements to match a new model. A model is the page as it was parsed, which no
// script and no reader has touched. Only what differs between two models is changed in the page, so
// all that has happened to the rest of it stays. In a model, an output is an empty element that names it.

/** @type {WeakMap<Element, Element>} The page's element for each of a model. */
const liveOf = new WeakMap();
/** @type {WeakMap<Element, Element>} The reverse. */
const modelOf = new WeakMap();

/** @type {(model: Element, live: Element) => void} */
const link = (model, live) => {
  liveOf.set(model, live);
  modelOf.set(live, model);
};

/**
 * What one patch needs, and what it did.
 * @typedef {object} Change
 * @property {Map<string, Element>} outputs The parsed outputs, by name.
 * @property {Element[]} added
 * @property {Element[]} removed
 */

const outputName = "data-sharkbook-output";

/** @type {(element: Element) => string} Elements of one kind can stand for each other. */
const kindOf = (element) => element.nodeName + " " + (element.getAttribute("class") ?? "");

/** @type {(model: Element) => boolean} Such an element takes notice of its content only when it is made. */
const isAtomic = (model) => model.hasAttribute(outputName) || model.matches("script, template, video, audio, select, textarea");

/** @type {(model: Element, live: Element) => void} Links a model to elements made from the same text, among which scripts may have put others. */
const adopt = (model, live) => {
  link(model, live);
  const children = [...live.children];
  const untouched = children.length === model.childElementCount;
  let next = 0;
  for (const child of model.children) {
    const at = untouched ? next : children.findIndex((candidate, i) => i >= next && kindOf(candidate) === kindOf(child));
    if (at < 0) continue;
    adopt(child, children[at]);
    next = at + 1;
  }
};

/** @type {(old: Element, model: Element) => void} Passes the links of a model on to an equal one. */
const relink = (old, model) => {
  const live = liveOf.get(old);
  if (live) link(model, live);
  for (let a = old.firstElementChild, b = model.firstElementChild; a && b; a = a.nextElementSibling, b = b.nextElementSibling) relink(a, b);
};

/** @type {(model: Node, change: Change) => Node} Makes a node for the page. Its scripts do not run. */
const create = (model, change) => {
  if (!(model instanceof Element)) return document.importNode(model);
  const output = change.outputs.get(model.getAttribute(outputName) ?? "");
  const live = document.importNode(output ?? model, Boolean(output) || isAtomic(model));
  if (!isAtomic(model)) for (const child of model.childNodes) live.append(create(child, change));
  link(model, live);
  return live;
};

/** @type {(a: string, b: string) => number} How much two texts share at their two ends. */
const likeness = (a, b) => {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return start + end;
};

/** How far an edited element is looked for, counting only those that have changed. */
const reach = 10;

/** @type {(olds: Element[], models: Element[]) => Map<Element, Element>} Finds the old element that each new one was: an equal one, or else the most alike. */
const pairUp = (olds, models) => {
  /** @type {Map<Element, Element>} */
  const pairs = new Map();
  let [start, end] = [0, 0];
  const most = Math.min(olds.length, models.length);
  for (; start < most && olds[start].isEqualNode(models[start]); start++) pairs.set(models[start], olds[start]);
  for (; start + end < most && olds[olds.length - 1 - end].isEqualNode(models[models.length - 1 - end]); end++) {
    pairs.set(models[models.length - 1 - end], olds[olds.length - 1 - end]);
  }

  const middle = (/** @type {Element[]} */ list) => list.slice(start, list.length - end).map((element) => ({ element, text: element.outerHTML }));
  const [before, after] = [middle(olds), middle(models)];
  /** @type {Map<string, Element[]>} */
  const byText = new Map();
  for (const { element, text } of before.toReversed()) byText.get(text)?.push(element) ?? byText.set(text, [element]);
  for (const { element, text } of after) {
    const equal = byText.get(text)?.pop();
    if (equal) pairs.set(element, equal);
  }

  const taken = new Set(pairs.values());
  const gone = before.filter(({ element }) => !taken.has(element) && !isAtomic(element));
  const candidates = after.filter(({ element }) => !pairs.has(element) && !isAtomic(element)).flatMap((model, i) =>
    gone.slice(Math.max(0, i - reach), i + reach).filter((old) => kindOf(old.element) === kindOf(model.element))
      .map((old) => ({ old: old.element, model: model.element, score: likeness(old.text, model.text) })));
  for (const { old, model } of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.has(old) || pairs.has(model)) continue;
    pairs.set(model, old);
    taken.add(old);
  }
  return pairs;
};

/** @type {(old: Element, model: Element, live: Element) => void} */
const updateAttributes = (old, model, live) => {
  for (const { name } of old.attributes) if (!model.hasAttribute(name)) live.removeAttribute(name);
  for (const attribute of model.attributes) {
    if (old.getAttribute(attribute.name) !== attribute.value) live.setAttributeNodeNS(document.importNode(attribute));
  }
};

/** @type {(old: Element, model: Element, live: Element, change: Change) => void} Takes an element of the page from its old model to a new one. */
const update = (old, model, live, change) => {
  if (old.isEqualNode(model)) return relink(old, model);
  link(model, live);
  updateAttributes(old, model, live);

  const olds = [...old.children].filter((child) => liveOf.get(child)?.parentNode === live);
  const pairs = pairUp(olds, [...model.children]);
  const [kept, places] = [new Set(pairs.values()), new Map(olds.map((child, i) => [child, i]))];
  for (const child of old.children) {
    const gone = kept.has(child) ? undefined : liveOf.get(child);
    if (gone) change.removed.push(gone);
    gone?.remove();
  }
  // Text has no state to lose, and is made anew.
  for (const node of [...live.childNodes]) if (!(node instanceof Element)) node.remove();

  /** @type {Node | undefined} */
  let previous;
  let reached = -1;
  for (const child of model.childNodes) {
    const was = child instanceof Element ? pairs.get(child) : undefined;
    const node = (was && liveOf.get(was)) ?? create(child, change);
    const next = previous ? previous.nextSibling : live.firstChild;
    const place = was ? places.get(was) ?? 0 : -1;
    if (place > reached) reached = place;
    else if (was && "moveBefore" in live) /** @type {Element["insertBefore"]} */ (live.moveBefore)(node, next); // which does not load a frame again
    else live.insertBefore(node, next);

    if (child instanceof Element && node instanceof Element) {
      if (was) update(was, child, node, change);
      else change.added.push(node);
    }
    previous = node;
  }
};
