// Gives the code of each cell a button that copies it, also in cells that come later, as in a preview.
// A page with an editor sets the function sharkbookText on the code, to give the text as it now is.
((/** @type {{copy: string, copied: string}} */ words) => {
  /** @type {(text: string) => Promise<void>} */
  const sharkbookCopy = (text) => {
    const byCommand = () => { // A page without HTTPS has no other way.
      const fill = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill, { once: true });
      if (!document.execCommand("copy")) throw new Error("the browser refuses to copy");
    };
    return (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(byCommand);
  };
  Object.assign(window, { sharkbookCopy });

  /** @type {WeakMap<Element, HTMLElement>} */
  const holders = new WeakMap();
  /** @type {(code: Element & {sharkbookText?: () => string}) => HTMLElement} */
  const holderFor = (code) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    const show = (/** @type {boolean} */ done) => {
      button.toggleAttribute("data-done", done);
      button.title = button.ariaLabel = done ? words.copied : words.copy;
    };
    button.onclick = () => sharkbookCopy(code.sharkbookText?.() ?? code.textContent ?? "").then(() => {
      show(true);
      setTimeout(() => show(false), 1500);
    });
    show(false);
    const holder = Object.assign(document.createElement("div"), { className: "sharkbook-copy" });
    holder.append(button);
    holders.set(code, holder);
    return holder;
  };
  const addButtons = () => {
    for (const holder of document.querySelectorAll(".sharkbook-copy")) {
      if (!holder.nextElementSibling || holders.get(holder.nextElementSibling) !== holder) holder.remove();
    }
    for (const code of document.querySelectorAll(":is(.cell, .cell > .fold) > pre.code:not(.sharkbook-copy + *)")) code.before(holders.get(code) ?? holderFor(code));
  };
  const isOutside = (/** @type {MutationRecord} */ { target }) => target instanceof Element && !target.closest(".output, .sharkbook-code");
  const observer = new MutationObserver((changes) => changes.some(isOutside) && addButtons());
  // A preview may run this script again. The newest takes over, or two would remove each other's buttons for ever.
  dispatchEvent(new Event("sharkbook-copy-start"));
  addEventListener("sharkbook-copy-start", () => observer.disconnect(), { once: true });
  addButtons();
  observer.observe(document.body, { childList: true, subtree: true });
})(JSON.parse(document.currentScript?.dataset.words ?? "{}"));
