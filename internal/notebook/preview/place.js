// This keeps the reader's place, open folds and replays' frames across a reload.
// An element is known again by its text and that of its neighbours, since an edit
// moves everything after it.

const storageKey = "sharkbook-preview";
const saved = JSON.parse(sessionStorage.getItem(storageKey)) ?? { folds: [], players: [] };
const main = document.querySelector("main") ?? document.body;

const hash = (text) => [...text].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) | 0, 0);
// A picture's text changes as it comes alive, so it goes by its description.
const describe = (element) => {
  const picture = element.matches(".sharkbook-picture") && element.querySelector("img");
  return hash(element.tagName + (picture ? picture.alt : element.alt ?? element.textContent).slice(0, 300));
};

// A list holds elements of one kind, each with its description.
const listOf = (elements, description) => ({ elements, keys: elements.map(description) });

// indexIn returns where the element that had an index in an old list is now, or -1.
// Of those with its description, the one with the most like neighbours wins.
const indexIn = (keys, oldKeys, old) => {
  let [best, bestScore] = [-1, -Infinity];
  keys.forEach((key, i) => {
    if (key !== oldKeys[old]) return;
    let score = -Math.abs(i - old) / (keys.length + oldKeys.length);
    for (const step of [-1, 1]) {
      for (let n = step; Math.abs(n) <= 50 && i + n in keys && keys[i + n] === oldKeys[old + n]; n += step) score++;
    }
    if (score > bestScore) [best, bestScore] = [i, score];
  });
  return best;
};

// recall passes each element the value that was saved for it. An element whose
// text was edited takes that of the one which stood in its place and is gone.
const recall = ({ elements, keys }, entries, use) => {
  const oldKeys = entries.map(([key]) => key);
  let next = 0;
  keys.forEach((_, i) => {
    let old = indexIn(oldKeys, keys, i);
    if (old < 0 && next in oldKeys && !keys.includes(oldKeys[next])) old = next;
    if (old < 0) return;
    use(elements[i], entries[old][1]);
    next = old + 1;
  });
};

// A failed run lacks later outputs, whose values are kept for the next run.
const remember = ({ elements, keys }, entries, valueOf) => {
  const now = keys.map((key, i) => [key, valueOf(elements[i])]);
  return failed ? now.concat(entries.filter(([key]) => !keys.includes(key))) : now;
};

const blockSelector = "h1, h2, h3, h4, h5, h6, p, li, pre, tr, summary, .picture, .sharkbook-picture";
const blocks = listOf(
  [...main.querySelectorAll(blockSelector)].filter((e) => !e.parentElement.closest(".sharkbook-picture") && !e.closest(".toc, [id^=preview-]")),
  describe,
);
if (blocks.elements.length === 0) Object.assign(blocks, { elements: [main], keys: [0] });
const folds = listOf([...main.querySelectorAll("details")], (fold) =>
  hash([...fold.querySelectorAll("summary, pre.code, p:not(.sharkbook-picture p)")].slice(0, 2).map(describe).join() +
    fold.closest(".cell")?.querySelector("pre.code")?.textContent));
const players = listOf([...main.querySelectorAll(".sharkbook-replay")], describe);

recall(folds, saved.folds, (fold, open) => (fold.open = open));

// A player gets its slider some time after the page loads.
const sliderOf = (player) => player.querySelector("input[type=range]");
const awaited = new Map();
recall(players, saved.players, (player, frame) => awaited.set(player, frame));
const seekPlayers = () => {
  for (const [player, frame] of awaited) {
    const slider = sliderOf(player);
    if (!slider) continue;
    awaited.delete(player);
    slider.value = frame;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
};
new MutationObserver(seekPlayers).observe(main, { childList: true, subtree: true });
seekPlayers();

// A place lists blocks with their distances from the top of the window: those in
// and below it, nearest first, then those above. The first that is left is used.
const currentPlace = () => {
  const shown = blocks.elements.map((e, index) => ({ index, box: e.getBoundingClientRect() }))
    .filter(({ index, box }) => box.height > 0 && blocks.elements[index].checkVisibility());
  const inView = shown.filter(({ box }) => box.bottom > 0 && box.top < innerHeight);
  const outside = shown.filter((block) => !inView.includes(block));
  const distance = ({ box }) => Math.max(-box.bottom, box.top - innerHeight);
  const anchors = inView.concat(outside.sort((a, b) => distance(a) - distance(b)).slice(0, 100));
  return { keys: blocks.keys, y: scrollY, anchors: anchors.map(({ index, box }) => [index, box.top]) };
};

const findAnchor = ({ keys, y, anchors }) => {
  for (const [old, top] of y > 0 ? anchors : []) {
    const element = blocks.elements[indexIn(blocks.keys, keys, old)];
    if (element?.checkVisibility()) return { element, top };
  }
};

// Pictures change size as they come alive, so the anchor is held in place
// whenever the page does, until the reader scrolls. A scroll that a shrinking page
// forces is not the reader's.
let anchor = saved.place && findAnchor(saved.place);
let moved = false;
let heldAt = scrollY;
const release = () => {
  [moved, anchor] = [true, undefined];
  document.documentElement.style.overflowAnchor = "auto";
};
const noteScroll = () => {
  const atEnd = scrollY < heldAt && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (scrollY !== heldAt && !atEnd) release();
  heldAt = scrollY;
};
const hold = () => {
  noteScroll();
  if (anchor) scrollBy(0, Math.round(anchor.element.getBoundingClientRect().top - anchor.top));
  else if (saved.place && !moved) scrollTo(0, saved.place.y);
  heldAt = scrollY;
};
addEventListener("scroll", noteScroll);
// What opens or closes under the reader's hand is not to be made up for.
addEventListener("pointerdown", release);
history.scrollRestoration = "manual";
hold();
new ResizeObserver(hold).observe(main);

addEventListener("pagehide", () => {
  noteScroll();
  // A page cut short by an error may not hold the saved place. That is then kept
  // for the next page, unless the reader has moved meanwhile.
  const cutShort = failed || !anchor || Math.abs(anchor.element.getBoundingClientRect().top - anchor.top) > 1;
  sessionStorage.setItem(storageKey, JSON.stringify({
    place: saved.place && cutShort && !moved ? saved.place : currentPlace(),
    folds: remember(folds, saved.folds, (fold) => fold.open),
    players: remember(players, saved.players, (player) => awaited.get(player) ?? sliderOf(player)?.value ?? 0),
  }));
});
