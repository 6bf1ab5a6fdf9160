// The buttons under a chart, and the files that they download.

/** @type {(cell: Cell) => string} One field of CSV. As in sim.Table.WriteCSV, text that a spreadsheet would run gains an apostrophe. */
const csvField = (cell) => {
  let text = String(cell ?? "");
  if (/^\s*[=+\-@＝＋－＠\t\r\n]/.test(text) && !/^-[\d.]+(e[+-]?\d+)?$/.test(text)) text = "'" + text;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
};

/** @type {(source: Source) => string} All the numbers of a chart, a row for each point, whatever is in view. A note says what it lacks. */
const csvOf = (source) => {
  const { by, series, lacks } = source.readout;
  const header = [...new Set(series.flatMap((s) => s.columns))];
  const rows = series.flatMap((s) => {
    const own = source.option.series[s.index];
    const axes = s.placed ? axesOf(source, own) : [];
    const records = s.placed
      ? pointsOf(source, s.index).filter((p) => !p.hole).map(({ cells }) => cells.map((cell, d) => (d < 2 && nameOn(source, cell, axes[d], true)) || cell))
      : list(own.data).map((item, i) => [item?.name ?? i, valuesOf(item).join(" ")]);
    return records.map((cells) => [...(by ? [s.group] : []), ...header.map((name) => cells[s.columns.indexOf(name)])]);
  });
  const table = [[...(by ? [by] : []), ...header], ...rows];
  if (lacks) table.forEach((row, i) => row.push(["note", lacks][i]));
  const text = table.map((row) => row.map(csvField).join(",") + "\n").join("");
  // Without a byte order mark, Excel garbles all but ASCII.
  return /[^\0-\x7f]/.test(text) ? "\ufeff" + text : text;
};

/** @type {(source: Source, ending: string, file: Blob) => void} */
const download = ({ option }, ending, file) => {
  const name = (option.title?.text ?? "").match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "chart";
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name + ending });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
};

/** @type {(view: View) => void} */
const addToolbar = (view) => {
  const { source } = view;
  const { words, readout, option } = source;
  const bar = element("div", "toolbar");
  const add = (/** @type {Parameters<typeof button>} */ ...parts) => bar.appendChild(button(...parts));
  if (readout.zoom) {
    const hint = bar.appendChild(element("span", ""));
    add("+", words.zoomIn, () => zoomOnMiddle(view, 2));
    const undoers = [add("−", words.zoomOut, () => zoomOnMiddle(view, 0.5)), add(words.reset, words.resetZoom, () => resetZoom(view))];
    view.stage.addEventListener("sharkbook-drawn", () => {
      const zoomed = Object.keys(view.state.zoom).length > 0;
      for (const undoer of undoers) undoer.toggleAttribute("disabled", !zoomed);
      hint.textContent = matchMedia("(pointer: coarse)").matches ? words.touchHint : zoomed ? words.zoomedHint : words.mouseHint;
    });
  }
  add("PNG", words.savePicture, () =>
    view.chart.renderToCanvas({ pixelRatio: 2 }).toBlob((/** @type {Blob} */ file) => download(source, ".png", file)));
  if (readout.series.some((s) => option.series[s.index].data?.length)) {
    const save = () => download(source, readout.lacks ? "-partial.csv" : ".csv", new Blob([csvOf(source)], { type: "text/csv" }));
    add("CSV", readout.lacks ? words.saveNumbers + ". " + readout.lacks : words.saveNumbers, save);
  }
  view.frame.append(bar);
};
