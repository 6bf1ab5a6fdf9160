// Joins the cells, the controls and the kernel, and shows how things stand in a bar at the foot of the window.

/** How long a kernel has to answer Stop before it is ended, in milliseconds. */
const stopPatience = 1000;

class Bar {
  element = Object.assign(document.createElement("div"), { className: "sharkbook-bar" });
  status = Object.assign(document.createElement("div"), { className: "sharkbook-status", role: "status" });
  alert = Object.assign(document.createElement("div"), { className: "sharkbook-alert", role: "alert", hidden: true });
  message = document.createElement("span");

  /** @param {Words} words @param {Record<"stop" | "resetAll" | "download", () => void>} actions */
  constructor(words, actions) {
    const link = pushButton(words.link, () => copyText(linkWithValues(), link, words), words.linkHint);
    this.buttons = {
      stop: pushButton(words.stop, actions.stop), resetAll: pushButton(words.resetAll, actions.resetAll, words.resetHint),
      link, download: pushButton(words.download, actions.download, words.downloadHint),
    };
    this.buttons.stop.className = "sharkbook-stop";
    const row = document.createElement("div");
    row.append(this.status, ...Object.values(this.buttons));
    this.alert.append(this.message, pushButton(words.close, () => this.warn("")));
    this.element.append(this.alert, row);
  }

  /** @param {string} text */
  warn(text) {
    [this.message.textContent, this.alert.hidden] = [text, !text];
  }
}

/** @type {(text: string, pressed: HTMLElement, words: Words) => void} */
const copyText = (text, pressed, words) => {
  /** @type {{sharkbookCopy: (text: string) => Promise<void>}} */ (/** @type {unknown} */ (window)).sharkbookCopy(text).then(() => {
    pressed.textContent = words.copied;
    setTimeout(() => (pressed.textContent = words.link), 1500);
  });
};

class LiveReport {
  /** @type {Kernel | undefined} */
  kernel;
  /** @type {Patch | undefined} The last that the page has had. */
  patch;
  /** @type {Progress} How much of the kernel has come. */
  loaded = { done: 0, total: 0 };
  /** How many requests are under way that the reader waits for. */
  busy = 0;

  /** @param {Config} config @param {typeof livePage} takeCharge */
  constructor(config, takeCharge) {
    const overlay = /** @type {HTMLElement} */ (document.getElementById("sharkbook-reader"));
    this.config = config;
    this.page = takeCharge("published", overlay);
    this.bar = new Bar(config.words, { stop: () => this.stop(), resetAll: () => this.reset(this.cells, true), download: () => this.download() });
    overlay.append(this.bar.element);
    /** @type {CellEvents} */
    const events = {
      touched: () => queueMicrotask(() => this.connect()), changed: () => this.noteEdits(), run: (cell) => this.runCell(cell), reset: (cell) => this.reset([cell], false),
      complete: (before, after) => this.ask({ kind: "complete", before, after }).then((reply) => reply.completion, () => undefined),
    };
    this.cells = config.cells.map((cell) => new CodeCell(config, cell, events));
  }

  start() {
    this.seatCells();
    restoreEdits(this.cells);
    this.noteEdits();
    restoreValues();
    addEventListener("hashchange", () => hasValues(location.hash) && setValues(location.hash.slice(1)));
    const inControls = (/** @type {Event} */ { target }) => target instanceof Element && target.closest(".sharkbook-controls");
    document.addEventListener("pointerdown", (event) => inControls(event) && this.connect());
    let timer = 0;
    document.addEventListener("input", (event) => {
      if (!inControls(event)) return;
      clearTimeout(timer); // A browser limits how often the address may change.
      timer = window.setTimeout(keepValues, 200);
      this.showState();
    });
    addEventListener("pagehide", () => timer && keepValues());
    this.showState();
  }

  seatCells() {
    codeBlocks().forEach((block, i) => this.cells[i]?.seat(block));
  }

  /** Returns the kernel. A new one is first brought up to the reader's edits, unless the caller is about to do that. */
  connect(isToRun = false) {
    if (this.kernel && !this.kernel.hasEnded) return this.kernel;
    const { words } = this.config;
    this.bar.warn("");
    this.loaded = { done: 0, total: 1 };
    /** @type {Reply | undefined} */
    let published;
    this.kernel = new Kernel(this.config, {
      loading: (done, total) => {
        this.loaded = { done, total };
        this.showState();
      },
      // A kernel's first patch gives the published page. A later kernel's is no longer what the page shows, and waits for the next.
      patch: (reply) => {
        if (reply.patch?.key && this.patch) return void (published = reply);
        if (reply.patch?.key) reply.patch.key = "published";
        if (published?.patch?.parts && reply.patch) {
          const old = published.patch.parts;
          reply.patch.parts = reply.patch.parts?.map((part) => (part.old === undefined ? part : old[part.old])) ?? old;
        }
        published = undefined;
        this.show(reply);
      },
      died: (reason) => {
        this.halt();
        this.bar.warn(`${words.crashed} ${reason}`);
      },
    });
    if (!isToRun) this.run();
    return this.kernel;
  }

  /** @param {Reply} reply */
  show({ patch, faults = [] }) {
    if (!patch) return;
    const hadFailure = this.patch?.failure;
    this.page.apply((this.patch = patch));
    this.seatCells();
    for (const cell of this.cells) cell.showFaults(faults);
    // An error that no cell shows, such as that of an inline expression, goes in the bar.
    const isShown = [...document.querySelectorAll("pre.error")].some((error) => error.textContent?.includes(patch.failure.split("\n")[0]));
    if (patch.failure && !patch.running && !isShown) this.bar.warn(patch.failure);
    else if (hadFailure) this.bar.warn("");
    this.showState();
  }

  /** @param {KernelRequest} request @param {AbortSignal} [signal] */
  async ask(request, signal) {
    const kernel = this.connect(request.kind === "run");
    this.busy++;
    this.showState();
    try {
      return await kernel.ask(request, signal);
    } catch (error) {
      if (error instanceof LoadError) {
        this.halt();
        this.bar.warn(error.message);
        error.name = "NotSupportedError"; // which tells a panel that its first outputs still stand
      }
      throw error;
    } finally {
      this.busy--;
      this.showState();
    }
  }

  /** @param {CodeCell} [asked] */
  async run(asked) {
    const applied = this.cells.map((cell) => cell.applied);
    const edits = Object.fromEntries(this.cells.flatMap((cell) => (cell.applied === undefined ? [] : [[cell.published.index, cell.applied]])));
    const reply = await this.ask({ kind: "run", edits, cell: asked?.published.index }).catch(() => undefined);
    if (reply?.ended) this.cells.forEach((cell, i) => (cell.settled = applied[i]));
    this.noteEdits();
  }

  /** @param {CodeCell} cell */
  runCell(cell) {
    cell.applied = cell.text;
    this.run(cell);
    this.noteEdits();
  }

  /** @param {CodeCell[]} cells @param {boolean} andControls */
  reset(cells, andControls) {
    for (const cell of cells) {
      cell.applied = cell.settled = undefined;
      if (cell.editor) cell.editor.text = cell.published.source;
    }
    if (this.patch || this.kernel?.hasEnded === false) this.run();
    if (andControls) {
      setValues("");
      keepValues();
    }
    this.noteEdits();
  }

  /** Stops all that runs. A kernel that is too busy to hear that is ended. */
  async stop() {
    const { kernel } = this;
    this.takeBack();
    if (!kernel) return;
    const end = () => {
      kernel.end(new Error(this.config.words.stopped));
      this.halt();
    };
    if (!kernel.isReady) return end();
    const stopped = [...kernel.pending.keys()];
    kernel.ask({ kind: "stop" }).catch(() => {});
    setTimeout(() => stopped.some((id) => kernel.pending.has(id)) && end(), stopPatience);
  }

  /** Takes back the edits whose run has not come to an end, so that no later run repeats it unasked. Their text stays. */
  takeBack() {
    for (const cell of this.cells) cell.applied = cell.settled;
    this.noteEdits();
  }

  /** Shows that the kernel has gone. */
  halt() {
    this.takeBack();
    if (!this.patch) return;
    const marks = this.patch.marks?.map((mark) => ({ ...mark, phase: "unreached", label: this.config.words.stopped, progress: { done: 0, total: 0 } }));
    this.page.apply((this.patch = { ...this.patch, parts: undefined, running: false, marks }));
  }

  async download() {
    const edits = Object.fromEntries(this.cells.map((cell) => [cell.published.index, cell.text]));
    try {
      const { name, text } = (await this.ask({ kind: "export", edits })).download ?? { name: "", text: "" };
      Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })) }).click();
    } catch (error) {
      this.bar.warn(/** @type {Error} */ (error).message);
    }
  }

  noteEdits() {
    for (const cell of this.cells) cell.showState();
    if (!keepEdits(this.cells) && !this.hasWarnedOfLoss) {
      this.hasWarnedOfLoss = true;
      this.bar.warn(this.config.words.cannotKeep);
    }
    this.showState();
  }

  showState() {
    const { words } = this.config;
    const { status, buttons, element } = this.bar;
    const { done, total } = this.loaded;
    const none = { done: 0, total: 0 };
    if (this.busy === 0) status.replaceChildren();
    else if (this.kernel?.isReady) this.page.showStatus(status, words.running, this.patch?.running ? this.patch.progress : none);
    else if (done < total) this.page.showStatus(status, words.loading, { done: Math.floor((100 * done) / total), total: 100 });
    else this.page.showStatus(status, words.starting, none);
    const hasControlsSet = allPanels().some((panel) => panel.sharkbookState?.values.size);
    element.dataset.state = this.busy > 0 ? "busy" : "idle";
    element.toggleAttribute("data-touched", Boolean(this.kernel));
    [buttons.stop.hidden, buttons.link.hidden] = [this.busy === 0, !hasControlsSet];
    buttons.resetAll.hidden = !hasControlsSet && !this.cells.some((cell) => cell.isEdited);
  }
}

/** @type {(config: Config, takeCharge: typeof livePage) => void} */
const startReport = (config, takeCharge) => {
  /** @type {LiveReport} */
  let report;
  // The panels ask for this as they start, which is before the report does.
  const sharkbookRunner = (/** @type {ControlPanel} */ panel) => async (/** @type {Record<string, string>} */ values, /** @type {AbortSignal} */ signal) =>
    (await report.ask({ kind: "explore", panel: allPanels().indexOf(panel), values }, signal)).view;
  Object.assign(window, { sharkbookRunner });
  document.addEventListener("DOMContentLoaded", () => (report = new LiveReport(config, takeCharge)).start(), { once: true });
};
