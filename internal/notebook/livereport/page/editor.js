// A cell's editor: a plain text area, whose place CodeMirror takes once that has loaded.

/** @typedef {{line: number, ch: number}} Position */
/** @typedef {{text: string, render: (row: HTMLElement) => void}} Hint */
/**
 * What we use of CodeMirror.
 * @typedef {object} Mirror
 * @property {() => string} getValue
 * @property {() => Position} getCursor
 * @property {(at: Position) => void} setCursor
 * @property {(index: number) => Position} posFromIndex
 * @property {(at: Position) => number} indexFromPos
 * @property {(text: string, from: Position, to: Position) => void} replaceRange
 * @property {(at: Position) => {type: string | null}} getTokenAt
 * @property {() => void} focus
 * @property {() => boolean} hasFocus
 * @property {() => void} refresh
 * @property {() => number} lineCount
 * @property {(event: string, handler: (mirror: Mirror, change: {text: string[]}) => void) => void} on
 * @property {(line: number | object, where: string, name: string) => object} addLineClass
 * @property {(line: object, where: string, name: string) => void} removeLineClass
 * @property {(line: number, node: HTMLElement) => {clear: () => void}} addLineWidget
 * @property {(options: {hint: () => Promise<{list: Hint[], from: Position, to: Position} | undefined>, completeSingle: boolean}) => void} showHint
 */
/** @typedef {(place: (element: HTMLElement) => void, options: object) => Mirror} MirrorLibrary */
/**
 * @typedef {object} EditorEvents
 * @property {() => void} changed
 * @property {() => void} run
 * @property {() => void} leave
 * @property {(before: string, after: string) => Promise<Completion | undefined>} complete
 */

/** @type {Promise<MirrorLibrary> | undefined} */
let mirrorLibrary;

/** @type {(config: Config) => Promise<MirrorLibrary>} */
const loadMirror = async (config) => {
  const textContent = await (await unzip(sidecar(config, "editor"), config.words.changed)).text();
  await Kernel.underWay; // which this long script would hold up
  document.getElementById("sharkbook-reader")?.append(Object.assign(document.createElement("script"), { textContent }));
  return /** @type {{CodeMirror: MirrorLibrary}} */ (/** @type {unknown} */ (window)).CodeMirror;
};

class Editor {
  element = Object.assign(document.createElement("div"), { className: "sharkbook-editor" });
  area = document.createElement("textarea");
  /** @type {Mirror | undefined} */
  mirror;
  /** @type {Fault[]} */
  faults = [];
  /** @type {(() => void)[]} Each takes one mark of a fault off. */
  unmarks = [];

  /** @param {Config} config @param {EditableCell} cell @param {EditorEvents} events */
  constructor(config, cell, events) {
    const { area } = this;
    Object.assign(area, { value: cell.source, wrap: "off", spellcheck: false, autocapitalize: "off", ariaLabel: config.words.editorLabel });
    area.oninput = () => {
      this.fit();
      events.changed();
    };
    area.onkeydown = (event) => {
      if (event.key === "Escape") events.leave();
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      events.run();
    };
    this.element.append(area);
    this.fit();
    // Without the library, the text area stays.
    (mirrorLibrary ??= loadMirror(config)).then((library) => this.upgrade(library, config, cell, events), () => (mirrorLibrary = undefined));
  }

  fit() {
    this.area.rows = this.area.value.split("\n").length;
  }

  /** @param {MirrorLibrary} library @param {Config} config @param {EditableCell} cell @param {EditorEvents} events */
  upgrade(library, config, cell, events) {
    const [hadFocus, cursor] = [document.activeElement === this.area, this.area.selectionStart];
    const complete = () => mirror.showHint({ hint: () => this.hints(mirror, events), completeSingle: false });
    const mirror = library((element) => this.area.replaceWith(element), {
      value: this.area.value, mode: "go", theme: "sharkbook", lineNumbers: true, firstLineNumber: cell.line, viewportMargin: Infinity,
      indentWithTabs: true, indentUnit: 4, tabSize: 4, matchBrackets: true, screenReaderLabel: config.words.editorLabel,
      extraKeys: { "Shift-Enter": events.run, "Ctrl-Enter": events.run, "Cmd-Enter": events.run, "Ctrl-Space": complete, Esc: events.leave },
    });
    mirror.on("change", events.changed);
    mirror.on("inputRead", (_, { text }) => {
      const afterName = /[\p{L}_)\]][\p{L}\d_]*\.$/u.test(mirror.getValue().slice(0, mirror.indexFromPos(mirror.getCursor())));
      if (text.join() === "." && afterName && !/string|comment/.test(mirror.getTokenAt(mirror.getCursor()).type ?? "")) complete();
    });
    // It cannot measure itself inside a closed fold.
    this.element.closest("details")?.addEventListener("toggle", () => mirror.refresh());
    this.mirror = mirror;
    if (hadFocus) this.focus(cursor);
    this.showFaults(this.faults);
  }

  /** @param {Mirror} mirror @param {EditorEvents} events */
  async hints(mirror, events) {
    const [text, to] = [mirror.getValue(), mirror.getCursor()];
    const at = mirror.indexFromPos(to);
    const found = await events.complete(text.slice(0, at), text.slice(at));
    if (!found || !mirror.hasFocus()) return undefined;
    const list = found.candidates.map(({ text, type }) => ({
      text, render: (/** @type {HTMLElement} */ row) => row.append(text, Object.assign(document.createElement("small"), { textContent: type })),
    }));
    return { list, from: mirror.posFromIndex(at - found.replaces.length), to };
  }

  get text() {
    return this.mirror?.getValue() ?? this.area.value;
  }

  /** In CodeMirror, this can be undone. */
  set text(text) {
    if (text === this.text) return;
    this.area.value = text;
    this.fit();
    this.mirror?.replaceRange(text, this.mirror.posFromIndex(0), this.mirror.posFromIndex(Infinity));
  }

  /** @param {number} [cursor] */
  focus(cursor) {
    if (cursor !== undefined) {
      this.area.setSelectionRange(cursor, cursor);
      this.mirror?.setCursor(this.mirror.posFromIndex(cursor));
    }
    if (this.mirror) this.mirror.focus();
    else this.area.focus({ preventScroll: true });
  }

  /** @param {Fault[]} faults */
  showFaults(faults) {
    const { mirror } = this;
    this.faults = faults;
    for (const unmark of this.unmarks.splice(0)) unmark();
    for (const { line, message } of new Map(faults.toReversed().map((fault) => [fault.line, fault])).values()) {
      if (!mirror || line < 0 || line >= mirror.lineCount()) continue;
      const handle = mirror.addLineClass(line, "background", "sharkbook-faulty");
      const note = mirror.addLineWidget(line, Object.assign(document.createElement("div"), { className: "sharkbook-fault", textContent: message }));
      this.unmarks.push(() => mirror.removeLineClass(handle, "background", "sharkbook-faulty"), () => note.clear());
    }
  }
}
