(() => {
  const unpack = (text) => {
    const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  };
  const icons = {
    Previous: "M3 3h2v12H3zM15 3v12L6 9z",
    Play: "M5 2v14l11-7z",
    Pause: "M4 3h4v12H4zM10 3h4v12h-4z",
    Next: "M13 3h2v12h-2zM3 3v12l9-6z",
  };
  const label = (button, name) => {
    if (button.title === name) return;
    button.title = name;
    button.setAttribute("aria-label", name);
    button.innerHTML = `<svg viewBox="0 0 18 18" aria-hidden="true"><path d="${icons[name]}"/></svg>`;
  };

  const start = (root, { delay, height, lines, frames }) => {
    const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
    const image = root.querySelector("img");
    // With its size fixed, the picture does not shift the page while a frame loads.
    image.style.aspectRatio = `${image.getAttribute("width")} / ${height}`;
    const caption = add(root, "p");
    const bar = add(root, "div");
    const [previous, toggle, next] = [1, 2, 3].map(() => add(bar, "button", { type: "button" }));
    const last = frames.length - 1;
    const slider = add(bar, "input", { type: "range", min: 0, max: last, value: 0 });
    const counter = add(bar, "span");
    let at = 0;
    let timer;

    const show = (index) => {
      at = Math.max(0, Math.min(last, index));
      let line = 0;
      image.src = "data:image/svg+xml," + encodeURIComponent(frames[at].lines.map((step) => lines[(line += step)]).join(""));
      caption.textContent = frames[at].caption;
      slider.value = at;
      slider.setAttribute("aria-valuetext", frames[at].caption);
      counter.textContent = `${at + 1} / ${last + 1}`;
    };
    const pause = () => {
      timer = clearInterval(timer);
      label(toggle, "Play");
      caption.setAttribute("aria-live", "polite");
    };
    const play = () => {
      if (at === last) show(0);
      label(toggle, "Pause");
      caption.setAttribute("aria-live", "off");
      timer = setInterval(() => {
        show(at + 1);
        if (at === last || !root.isConnected) pause();
      }, delay);
    };
    const seek = (index) => {
      pause();
      show(index);
    };

    toggle.onclick = () => (timer ? pause() : play());
    previous.onclick = () => seek(at - 1);
    next.onclick = () => seek(at + 1);
    slider.oninput = () => seek(Number(slider.value));
    const keys = { ArrowLeft: previous.onclick, ArrowRight: next.onclick, Home: () => seek(0), End: () => seek(last), " ": toggle.onclick };
    root.onkeydown = (event) => {
      const pressesButton = event.key === " " && event.target.tagName === "BUTTON";
      if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };

    root.tabIndex = 0;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", "Replay");
    // This keeps JupyterLab's shortcuts off the player's keys.
    root.setAttribute("data-lm-suppress-shortcuts", "true");
    slider.setAttribute("aria-label", "Frame");
    label(previous, "Previous");
    label(next, "Next");
    seek(0);
  };

  // Front ends run scripts in ways that hide which output they belong to, so each starts all that wait.
  const startAll = () => {
    for (const root of document.querySelectorAll(".sharkbook-replay")) {
      const source = root.querySelector('script[type="text/plain"]');
      if (!source || root.sharkbookStarted) continue;
      root.sharkbookStarted = true;
      unpack(source.textContent).then((data) => start(root, data));
    }
  };
  if (window.DecompressionStream) startAll();
})();
