// Gives each cell of code its buttons and its editor, and keeps the reader's edits in the browser.

/** @type {(label: string, act: () => void, title?: string) => HTMLButtonElement} */
const pushButton = (label, act, title = "") => Object.assign(document.createElement("button"), { type: "button", textContent: label, title, onclick: act });

/** @type {() => HTMLElement[]} The code of each editable cell, in order. A patch may put another element in one's place. */
const codeBlocks = () => [...document.querySelectorAll(":is(.cell, .cell > .fold) > pre.code:not(.output *)")].map((block) => /** @type {HTMLElement} */ (block));

/**
 * @typedef {object} CellEvents
 * @property {() => void} touched
 * @property {() => void} changed
 * @property {(cell: CodeCell) => void} run
 * @property {(cell: CodeCell) => void} reset
 * @property {EditorEvents["complete"]} complete
 */

class CodeCell {
  /** @type {Editor | undefined} */
  editor;
  /** @type {string | undefined} The text that the reader has last had it run with. */
  applied;
  /** @type {string | undefined} The same, as of the last run that came to an end. */
  settled;
  /** @type {Fault[]} */
  faults = [];
  box = Object.assign(document.createElement("div"), { className: "sharkbook-code" });
  note = document.createElement("span");

  /** @param {Config} config @param {EditableCell} published @param {CellEvents} events */
  constructor(config, published, events) {
    const { words } = config;
    this.config = config;
    this.published = published;
    this.events = events;
    this.resetButton = pushButton(words.reset, () => {
      this.runButton.focus();
      events.reset(this);
    }, words.resetHint);
    this.editButton = pushButton(words.edit, () => this.open().focus(0));
    this.runButton = Object.assign(pushButton(words.run, () => events.run(this), words.runHint), { className: "sharkbook-run" });
    const tools = Object.assign(document.createElement("div"), { className: "sharkbook-tools" });
    tools.append(this.note, this.resetButton, this.editButton, this.runButton);
    this.box.append(tools);
    this.showState();
  }

  /** Puts its buttons and its editor above its code. @param {HTMLElement} block */
  seat(block) {
    const next = block.previousElementSibling?.matches(".sharkbook-copy") ? block.previousElementSibling : block;
    if (this.box.nextElementSibling !== next) next.before(this.box);
    Object.assign(block, { sharkbookText: () => this.text });
    block.onclick = () => {
      const selection = getSelection();
      if (!selection?.isCollapsed) return;
      const before = new Range();
      before.selectNodeContents(block);
      if (selection.anchorNode && block.contains(selection.anchorNode)) before.setEnd(selection.anchorNode, selection.anchorOffset);
      const cursor = before.toString().length + this.text.search(/[^\n]/); // The page leaves out blank lines at the top.
      this.open().focus(cursor);
    };
  }

  open() {
    if (!this.editor) {
      const { events } = this;
      this.editor = new Editor(this.config, this.published, {
        changed: events.changed, complete: events.complete, run: () => events.run(this), leave: () => this.runButton.focus(),
      });
      this.box.append(this.editor.element);
      this.editor.showFaults(this.faults);
      this.showState();
      events.touched();
    }
    return this.editor;
  }

  get text() {
    return this.editor?.text ?? this.published.source;
  }

  get isEdited() {
    return this.text !== this.published.source || (this.applied ?? this.text) !== this.text;
  }

  showState() {
    this.note.textContent = this.text === (this.applied ?? this.published.source) ? "" : this.config.words.notRun;
    [this.resetButton.hidden, this.editButton.hidden] = [!this.isEdited, Boolean(this.editor)];
  }

  /** @param {Fault[]} faults Those of every cell. */
  showFaults(faults) {
    const own = faults.filter((fault) => fault.cell === this.published.index);
    if (JSON.stringify(own) !== JSON.stringify(this.faults)) this.editor?.showFaults(own);
    this.faults = own;
  }
}

/** @typedef {{source: string, nth: number, text: string, settled?: string}} KeptEdit It names its cell by the author's text, so that it outlasts a new version of the page. */

const editsKey = "sharkbook edits of " + location.pathname.replace(/\/index\.html?$/, "/");

/** @type {KeptEdit[]} Those of cells that the author has since changed. They are kept, in case those come back. */
let orphans = [];

/** @type {(cells: CodeCell[], cell: CodeCell) => number} Which of the cells with its text a cell is. */
const nthOf = (cells, cell) => cells.filter((other) => other.published.source === cell.published.source).indexOf(cell);

/** @type {(cells: CodeCell[]) => boolean} Reports whether the browser allows it. */
const keepEdits = (cells) => {
  /** @type {KeptEdit[]} */
  const edits = cells.filter((cell) => cell.isEdited).map((cell) => ({ source: cell.published.source, nth: nthOf(cells, cell), text: cell.text, settled: cell.settled }));
  try {
    if (edits.length + orphans.length === 0) localStorage.removeItem(editsKey);
    else localStorage.setItem(editsKey, JSON.stringify([...edits, ...orphans]));
    return true;
  } catch {
    return edits.length === 0;
  }
};

/** @type {(cells: CodeCell[]) => void} */
const restoreEdits = (cells) => {
  /** @type {KeptEdit[]} */
  let edits = [];
  try {
    edits = JSON.parse(localStorage.getItem(editsKey) ?? "[]");
  } catch {
    // Then none was kept.
  }
  const cellOf = (/** @type {KeptEdit} */ { source, nth }) => cells.filter((cell) => cell.published.source === source)[nth];
  orphans = edits.filter((edit) => !cellOf(edit));
  for (const edit of edits.filter(cellOf)) cellOf(edit).applied = cellOf(edit).settled = edit.settled;
  for (const edit of edits.filter(cellOf)) cellOf(edit).open().text = edit.text;
};
