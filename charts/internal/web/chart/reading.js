// Shows a reading: in a tooltip by the pointer if there is room, and otherwise in a panel under the chart.

/**
 * @typedef {object} Tooltip
 * @property {(pointer: Pixel, byTouch: boolean) => void} show Reads the chart at a pixel.
 * @property {(byTouch: boolean) => void} pin Answers a click or a tap: keeps the reading in the panel.
 * @property {() => void} hide Hides the tooltip.
 * @property {() => void} dismiss Also closes the panel.
 */

/** @type {(reading: Reading, spelling: Spelling, brief?: boolean) => HTMLElement} The rows, by their short names if asked. */
const rowsOf = ({ rows }, spelling, brief = false) =>
  element("div", "rows", ...rows.map(({ label, name, text, color }) => {
    const swatch = element("i", "");
    swatch.style.background = color ?? "";
    return element("div", "", color ? swatch : "", ((brief && name) || label) + ": ", element("b", "", text(spelling)));
  }));

/** @type {(view: View) => Tooltip} */
const addTooltip = (view) => {
  const { source, stage } = view;
  const { words } = source;
  const find = { place: findPlace, dot: findDot, tile: findTile }[source.readout.find];
  const [tip, cursor, panel] = [element("div", "tip"), element("div", "cursor"), element("output", "panel")];
  stage.append(cursor, tip);
  view.frame.append(panel);
  /** @type {Spelling} */
  const short = (cell) => spell(cell, source);
  /** @type {Spelling} */
  const full = (cell) => String(cell ?? "-");
  /** @type {Reading | undefined} */
  let reading;
  const lacksDigits = (/** @type {Reading} */ { rows }) => rows.some((row) => /[≈…]/.test(row.text(short)));
  const isCrowded = (/** @type {Reading} */ { rows }) => rows.length > 12;
  const hide = () => {
    reading = undefined;
    tip.hidden = cursor.hidden = true;
  };
  const dismiss = () => {
    hide();
    panel.replaceChildren();
  };
  const dock = (/** @type {Reading} */ kept, /** @type {Spelling} */ spelling) => {
    const more = spelling === short && lacksDigits(kept) ? button(words.everyDigit, words.everyDigit, () => dock(kept, full)) : "";
    const heading = element("div", "heading", element("span", "", kept.heading), more, button("×", words.close, dismiss));
    const rows = rowsOf(kept, spelling, isCrowded(kept));
    rows.classList.toggle("sharkbook-columns", spelling === short && isCrowded(kept));
    panel.replaceChildren(heading, rows);
  };
  /** @type {(reading: Reading, pointer: Pixel) => boolean} Lays the tooltip out, in columns if it must. It reports whether that fits in the chart. */
  const float = (reading, pointer) => {
    const rows = rowsOf(reading, short, isCrowded(reading));
    tip.replaceChildren(element("div", "", reading.heading), rows, lacksDigits(reading) ? element("small", "", words.clickHint) : "");
    tip.hidden = false;
    for (let columns = 1; columns <= 4; columns++) {
      rows.style.gridTemplateRows = `repeat(${Math.ceil(reading.rows.length / columns)}, auto)`;
      if (tip.offsetHeight <= stage.clientHeight) break;
    }
    const beside = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
      Math.max(0, at + 16 + size <= room ? at + 16 : at - 16 - size);
    const [left, top] = [beside(pointer.x, tip.offsetWidth, stage.clientWidth), beside(pointer.y, tip.offsetHeight, stage.clientHeight)];
    tip.style.transform = `translate(${left}px,${top}px)`;
    return tip.offsetHeight <= stage.clientHeight && tip.scrollWidth <= tip.clientWidth;
  };
  /** @type {Tooltip["show"]} */
  const show = (pointer, byTouch) => {
    const selected = view.state.selected ?? source.option.legend?.selected;
    const shown = source.readout.series.filter((s) => selected?.[source.option.series[s.index].name] !== false);
    reading = find?.(view, shown, pointer);
    if (!reading?.rows.length) return byTouch ? dismiss() : hide();
    if ((tip.hidden = byTouch || !float(reading, pointer))) dock(reading, short);
    const [plot, { x, y }] = [view.chart && plotOf(view.chart), reading.cursor];
    if (!plot) return;
    const box = x === undefined ? [plot.x, y ?? plot.y, plot.width, 0] : y === undefined ? [x, plot.y, 0, plot.height] : [x - 6, y - 6, 12, 12];
    place(cursor, box);
    cursor.hidden = !(box[0] >= plot.x - 7 && box[0] <= plot.x + plot.width + 1 && box[1] >= 0);
  };
  /** @type {Tooltip["pin"]} */
  const pin = (byTouch) => {
    if (byTouch) panel.children[1]?.firstElementChild?.scrollIntoView({ block: "nearest" });
    else if (reading && lacksDigits(reading)) dock(reading, full);
    else if (!reading || !tip.hidden) panel.replaceChildren();
  };
  hide();
  return { show, pin, hide, dismiss };
};

/** @type {(overlay: HTMLElement, box: number[]) => void} Lays an element over a chart: left, top, width and height. */
const place = (overlay, box) => ["left", "top", "width", "height"].forEach((side, i) => overlay.style.setProperty(side, box[i] + "px"));
