// Zooming by mouse and touch. A plain wheel and a vertical swipe are left to the page, which ECharts' own zoom does not do.

/** @type {(source: Source) => Dimension[]} Dots and tiles zoom both ways; the rest zoom along their places. */
const zoomedDimensions = ({ option, readout }) => {
  if (!readout.zoom) return [];
  const spread = readout.series.every((s) => ["scatter", "heatmap"].includes(option.series[s.index].type));
  return spread && list(option.yAxis).length === 1 ? ["x", "y"] : [readout.horizontal ? "y" : "x"];
};

/** @typedef {(extent: Extent, ruler: Ruler, dimension: Dimension) => Extent} Move Gives an axis its next extent. */

/**
 * Begins a change of zoom. Each call of the result moves the axes from where they were at the beginning.
 * @type {(view: View) => (move: Move) => void}
 */
const beginZoom = (view) => {
  const axes = zoomedDimensions(view.source).map((dimension) =>
    ({ dimension, ruler: rulerOf(view.chart, dimension), extent: view.state.zoom[dimension] ?? view.whole[dimension] }));
  return (move) => {
    for (const { dimension, ruler, extent } of axes) {
      const [first, last] = view.whole[dimension];
      const [lo, hi] = range(move(extent, ruler, dimension));
      const { type, minInterval = 0 } = list(view.source.option[dimension + "Axis"])[0];
      const least = { category: 1, time: ["", "clock"].includes(view.source.readout.unit) ? 10 : 2 * dayLength, log: 1e-6 }[type] ?? Math.max(2 * minInterval, 1e-9 * Math.max(-first, last));
      const span = Math.max(hi - lo, least);
      const from = Math.min(Math.max((lo + hi - span) / 2, first), last - span);
      if (span < (last - first) * 0.999) view.state.zoom[dimension] = [from, from + span];
      else delete view.state.zoom[dimension];
    }
    view.update();
  };
};

/** @type {(factor: number, from: Pixel, to?: Pixel) => Move} Magnifies, so that what was at one pixel comes to another. */
const magnify = (factor, from, to = from) => ([lo, hi], ruler, dimension) => {
  const span = (hi - lo) / factor;
  const start = lo + ruler.share(from[dimension]) * (hi - lo) - ruler.share(to[dimension]) * span;
  return [start, start + span];
};

/** @type {(view: View, factor: number) => void} */
const zoomOnMiddle = (view, factor) => {
  const { x, y, width, height } = plotOf(view.chart);
  beginZoom(view)(magnify(factor, { x: x + width / 2, y: y + height / 2 }));
};

/** @type {(view: View) => void} */
const resetZoom = (view) => {
  if (!Object.keys(view.state.zoom).length) return; // drawing again would hide the tooltip of a second tap
  view.state.zoom = {};
  view.update();
};

/** @type {(view: View) => void} Has a view answer to the mouse, to pens and to fingers. */
const addGestures = (view) => {
  const { stage } = view;
  const [tooltip, dimensions, selection] = [addTooltip(view), zoomedDimensions(view.source), element("div", "selection")];
  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { x, y } = stage.getBoundingClientRect();
    return { x: event.clientX - x, y: event.clientY - y };
  };
  const clamp = (/** @type {Pixel} */ { x, y }) => {
    const plot = plotOf(view.chart);
    return { x: Math.min(Math.max(x, plot.x), plot.x + plot.width), y: Math.min(Math.max(y, plot.y), plot.y + plot.height) };
  };
  const apart = (/** @type {Pixel} */ a, /** @type {Pixel} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
  const inPlot = (/** @type {Pixel} */ at) => view.chart && plotOf(view.chart) && apart(at, clamp(at)) <= 6;
  const byTouch = (/** @type {PointerEvent} */ event) => event.pointerType === "touch";
  const point = (/** @type {PointerEvent} */ event) => {
    if (inPlot(pixelOf(event))) tooltip.show(clamp(pixelOf(event)), byTouch(event));
    else if (!byTouch(event)) tooltip.hide();
  };

  /** @type {Map<number, Pixel>} The pointers that are down. */
  const pointers = new Map();
  /** @type {{starts: Pixel[], zoom: (move: Move) => void, kind: string, moved: boolean} | undefined} */
  let gesture;
  const begin = (/** @type {PointerEvent} */ event) => {
    const [touch, zoomed] = [byTouch(event), Object.keys(view.state.zoom).length > 0];
    const kind = !dimensions.length ? "read" : pointers.size > 1 ? "pinch" : zoomed && (touch || event.shiftKey) ? "pan" : touch ? "read" : "select";
    gesture = { starts: [...pointers.values()], zoom: beginZoom(view), kind, moved: pointers.size > 1 };
  };
  const end = () => {
    pointers.clear();
    selection.remove();
    gesture = undefined;
  };
  stage.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) end();
    if (!byTouch(event)) point(event); // A finger may be about to scroll the page.
    if (event.button !== 0 || (!pointers.size && !inPlot(pixelOf(event)))) return;
    pointers.set(event.pointerId, pixelOf(event));
    begin(event);
  });
  stage.addEventListener("pointermove", (event) => {
    const at = pixelOf(event);
    const across = (/** @type {Pixel} */ from) => Math.abs(at.x - from.x) > Math.max(6, Math.abs(at.y - from.y));
    if (!pointers.has(event.pointerId)) return byTouch(event) || point(event);
    if (gesture.kind === "read") return (!byTouch(event) || across(gesture.starts[0])) && point(event);
    if (!event.buttons) return end();
    const [[a, b], [c, d]] = [gesture.starts, [...pointers.set(event.pointerId, at).values()]];
    if (!(gesture.moved ||= apart(a, c) > 6)) return;
    stage.setPointerCapture(event.pointerId);
    tooltip.hide();
    const middle = (/** @type {Pixel} */ p, /** @type {Pixel} */ q) => ({ x: (p.x + q.x) / 2, y: (p.y + q.y) / 2 });
    if (gesture.kind === "pinch") return gesture.zoom(magnify(Math.max(apart(c, d), 1) / Math.max(apart(a, b), 1), middle(a, b), middle(c, d)));
    if (gesture.kind === "pan") return gesture.zoom(magnify(1, a, c));
    const plot = plotOf(view.chart);
    const side = (/** @type {Dimension} */ along, /** @type {number} */ size) =>
      (dimensions.includes(along) ? range([clamp(a)[along], clamp(c)[along]]) : [plot[along], plot[along] + size]);
    const [[left, right], [top, bottom]] = [side("x", plot.width), side("y", plot.height)];
    place(selection, [left, top, right - left, bottom - top]);
    stage.append(selection);
  });
  stage.addEventListener("pointerup", (event) => {
    if (!pointers.has(event.pointerId)) return byTouch(event) && event.isPrimary && tooltip.dismiss();
    const [from, to] = [gesture.starts[0], pixelOf(event)].map(clamp);
    if (!gesture.moved) {
      point(event);
      tooltip.pin(byTouch(event));
    } else if (gesture.kind === "select") {
      // A flat drag over dots means a range of one axis, not a sliver of the other.
      gesture.zoom((extent, ruler, along) => (Math.abs(to[along] - from[along]) > 6 ? [ruler.at(from[along]), ruler.at(to[along])] : extent));
    }
    end();
  });
  stage.addEventListener("pointercancel", () => {
    end();
    tooltip.hide();
  });
  stage.addEventListener("pointerleave", (event) => byTouch(event) || tooltip.hide());
  stage.addEventListener("sharkbook-drawn", tooltip.hide);
  if (!dimensions.length) return;

  stage.style.touchAction = "pan-y";
  stage.addEventListener("touchmove", (event) => pointers.size > 1 && event.cancelable && event.preventDefault(), { passive: false });
  stage.addEventListener("dblclick", (event) => inPlot(pixelOf(event)) && resetZoom(view));
  // A pinch on a trackpad comes as a wheel with Ctrl.
  stage.addEventListener("wheel", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !inPlot(pixelOf(event))) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
    beginZoom(view)(magnify(2 ** (-Math.min(Math.max(pixels, -50), 50) / 100), pixelOf(event)));
  }, { passive: false });
};
