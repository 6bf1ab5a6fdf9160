// Swaps each still picture for its live chart, and keeps that in step with the page.

/**
 * A live chart. Its stage gets the event "sharkbook-drawn" after each drawing.
 * @typedef {object} View
 * @property {Source} source
 * @property {State} state
 * @property {HTMLElement} frame Holds the stage, and what is under it.
 * @property {HTMLElement} stage Holds the chart, and what lies over it.
 * @property {() => void} update Draws the state at the next frame.
 * @property {Zoom} whole The extents of the axes before any zoom.
 * @property {ECharts} [chart]
 * @property {Look} [look]
 */

/**
 * Has a chart that takes the place of another, on a page that changes in place, go on as the reader left that one.
 * A zoom is kept on an axis of the same name and type, as far as the axis now reaches.
 * @type {(view: View, before: {state: State, axes: Record<string, string>}) => boolean} Reports whether there is anything to draw.
 */
const inherit = (view, { state, axes }) => {
  const { option } = view.source;
  for (const dimension of zoomedDimensions(view.source)) {
    if (!state.zoom[dimension] || axes[dimension] !== axisNames(option)[dimension]) continue;
    const [lo, hi] = [Math.max(state.zoom[dimension][0], view.whole[dimension][0]), Math.min(state.zoom[dimension][1], view.whole[dimension][1])];
    if (lo < hi) view.state.zoom[dimension] = [lo, hi];
  }
  if (option.legend) view.state.selected = state.selected;
  if (state.sliders?.length === option.dataZoom?.length) view.state.sliders = state.sliders;
  return Boolean(Object.keys(view.state.zoom).length || view.state.selected || view.state.sliders);
};

/** @type {(option: Options) => Record<string, string>} */
const axisNames = (option) =>
  Object.fromEntries(["x", "y"].map((dimension) => [dimension, list(option[dimension + "Axis"]).map((axis) => `${axis.type} ${axis.name}`).join()]));

/** @type {(root: HTMLElement, source: Source, echarts: ECharts) => void} */
const start = (root, source, echarts) => {
  const box = element("div", "");
  box.setAttribute("role", "img");
  box.setAttribute("aria-label", root.querySelector("img").alt);
  const stage = element("div", "stage", box);
  const frame = element("div", "frame", stage);
  let pending = 0;
  /** @type {View} */
  const view = { source, state: { zoom: {} }, whole: {}, frame, stage, update: () => void (pending ||= requestAnimationFrame(paint)) };
  const paint = () => {
    pending = 0;
    if (!view.chart) return;
    const option = optionFor(source, view.state, view.look);
    view.chart.setOption(option, { notMerge: true });
    alignAxisName(view.chart, option);
    for (const dimension of zoomedDimensions(source)) {
      if (!view.state.zoom[dimension]) view.whole[dimension] = rulerOf(view.chart, dimension).extent;
    }
    stage.dispatchEvent(new Event("sharkbook-drawn"));
  };
  const draw = () => {
    const width = root.clientWidth;
    const [r, g, b] = getComputedStyle(root).color.match(/[\d.]+/g).map(Number);
    const dark = source.dark ?? r + g + b > 384;
    if (!width || (view.chart && view.look.width === width && view.look.dark === dark)) return;
    view.chart?.dispose();
    try {
      view.look = lookOf(source, width, dark, echarts);
      for (const name of ["paper", "ink", "muted", "rule"]) frame.style.setProperty("--" + name, view.look.colors(name)[0]);
      if ("dark" in source) frame.style.setProperty("--paper", source.option.backgroundColor);
      if (!frame.isConnected) root.append(frame);
      const { theme, height } = layOut(source, view.look);
      view.chart = echarts.init(box, theme, { width, height });
      view.chart.on("datazoom", () => (view.state.sliders = source.option.dataZoom && view.chart.getOption().dataZoom.slice(0, source.option.dataZoom.length)));
      view.chart.on("legendselectchanged", (/** @type {Options} */ { selected }) => {
        view.state.selected = selected;
        view.update();
      });
      paint();
      if (root.sharkbookState?.state !== view.state) {
        if (root.sharkbookState && inherit(view, root.sharkbookState)) paint();
        root.sharkbookState = { state: view.state, axes: axisNames(source.option) };
      }
      root.classList.add("sharkbook-live");
    } catch (error) {
      frame.remove();
      root.classList.remove("sharkbook-live");
      console.warn("sharkbook: the chart stays still:", error);
    }
  };
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  const refresh = () => requestAnimationFrame(() => (root.isConnected ? draw() : release()));
  const themes = new MutationObserver(refresh);
  // A chart that has left the page lets go. If it comes back, its size changes, and it is drawn again.
  const release = () => {
    themes.disconnect();
    scheme.removeEventListener("change", refresh);
    view.chart?.dispose();
    view.chart = undefined;
  };
  const sizes = new ResizeObserver(() => {
    themes.observe(document.body, { attributes: true });
    scheme.addEventListener("change", refresh);
    refresh();
  });
  sizes.observe(root);
  root.addEventListener("sharkbook-removed", () => {
    sizes.disconnect();
    release();
  });
  addToolbar(view);
  addGestures(view);
  draw();
};

/**
 * Front ends run scripts in ways that hide which output they belong to, so each starts all that wait.
 * Charts saved with another script hold data of another type, and start themselves.
 * @type {(echarts: ECharts) => void}
 */
const startAll = (echarts) => {
  for (const root of document.querySelectorAll(".sharkbook-chart")) {
    const data = root.querySelector('script[type="application/x-chart-2+json"]');
    if (!data || root.sharkbookStarted) continue;
    root.sharkbookStarted = true;
    start(root, JSON.parse(data.textContent), echarts);
  }
};
