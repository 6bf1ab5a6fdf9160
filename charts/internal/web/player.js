(() => {
  const unpack = (text) => {
    const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  };
  const icons = {
    previous: "M3 3h2v12H3zM15 3v12L6 9z",
    play: "M5 2v14l11-7z",
    pause: "M4 3h4v12H4zM10 3h4v12h-4z",
    next: "M13 3h2v12h-2zM3 3v12l9-6z",
  };
  // Returns a function that gives the SVG of a frame. See the type track in player.go.
  /** @type {(track: {frames: {changes?: number[], steps?: number[]}[], labels: Object<number, string[]>}, lines: string[], labelEnd: string) => (n: number) => string} */
  const decode = ({ frames, labels }, lines, labelEnd) => {
    const columns = lines.map((_, index) => labels[index]?.map((letters) => letters[Symbol.iterator]()));
    const nextLabel = (index) => columns[index].map((letters) => letters.next().value).join("").replaceAll("'", "");
    const take = (index) => (columns[index] ? lines[index] + nextLabel(index) + labelEnd : lines[index]);
    let previous;
    const decoded = frames.map(({ changes, steps }) => {
      let index = 0;
      return (previous = changes?.map((n, at) => (n ? take(n - 1) : previous[at])) ?? steps.map((n) => take((index += n))));
    });
    return (n) => decoded[n].join("");
  };

  const start = (root, { delay, words, lines, labelEnd, captions, wide, narrow, bookmark }) => {
    const label = (button, name) => {
      if (button.title === words[name]) return;
      button.title = words[name];
      button.setAttribute("aria-label", words[name]);
      button.innerHTML = `<svg viewBox="0 0 18 18" aria-hidden="true"><path d="${icons[name]}"/></svg>`;
    };
    const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
    const image = root.querySelector("img");
    root.querySelector("source")?.remove();
    const phone = matchMedia("screen and (max-width: 520px)");
    const caption = add(root, "p");
    const bar = add(root, "div");
    const [previous, toggle, next] = [1, 2, 3].map(() => add(bar, "button", { type: "button" }));
    const last = captions.length - 1;
    const rail = add(bar, "div", bookmark === undefined ? {} : { className: "sharkbook-bookmark", title: captions[bookmark] });
    rail.style.setProperty("--bookmark", String(bookmark / last || 0));
    const slider = add(rail, "input", { type: "range", min: 0, max: last, value: 0 });
    const counter = add(bar, "span");
    let at = 0;
    let timer;
    // A page that changes in place passes this on to the player that replaces this one.
    const before = root.sharkbookState;
    const state = (root.sharkbookState = { at, playing: false, bookmark });

    // The caption is under the buttons, and its room only grows: a page that shrank might scroll.
    /** @type {(text: string) => void} */
    const write = (text) => {
      caption.textContent = text;
      caption.style.minHeight = `${caption.offsetHeight}px`;
    };
    const makeRoom = () => {
      caption.style.minHeight = "0";
      write(captions.reduce((longest, text) => (text.length > longest.length ? text : longest)).slice(0, 300));
    };
    root.append(caption);
    counter.style.minWidth = `${2 * String(last + 1).length + 2}ch`;
    makeRoom();

    // See listing.go.
    /** @type {(listing: HTMLElement) => void} */
    const light = (listing) => {
      listing.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const line = /** @type {HTMLElement | undefined} */ (listing.children[Number(listing.dataset.lit?.split(" ")[at])]);
      if (!line) return;
      line.setAttribute("aria-current", "step");
      const top = line.offsetTop - listing.scrollTop;
      if (top < line.offsetHeight || top > listing.clientHeight - 2 * line.offsetHeight) listing.scrollTop += top - listing.clientHeight / 2;
    };

    const show = (index) => {
      at = state.at = Math.max(0, Math.min(last, index));
      const track = phone.matches && narrow.frames ? narrow : wide;
      const svg = (of) => (of.svg ??= decode(of, lines, labelEnd))(at);
      // With its size fixed, the picture does not shift the page while a frame loads.
      image.width = Math.ceil(track.width);
      image.style.aspectRatio = `${image.getAttribute("width")} / ${track.height}`;
      image.src = "data:image/svg+xml," + encodeURIComponent(svg(track).replace("<!--original-->", () => svg(wide))); // See scene.Copy.
      write(captions[at]);
      root.querySelectorAll("ol").forEach(light);
      slider.value = at;
      slider.setAttribute("aria-valuetext", captions[at] || at + 1);
      counter.textContent = `${at + 1} / ${last + 1}`;
    };
    const pause = () => {
      timer = clearInterval(timer);
      state.playing = false;
      label(toggle, "play");
      caption.setAttribute("aria-live", "polite");
    };
    const play = () => {
      if (at === last) show(0);
      state.playing = true;
      label(toggle, "pause");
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
      if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key !== " " || !event.repeat) keys[event.key]();
    };
    // Firefox would press the button that has the focus as the space key comes up.
    root.onkeyup = (event) => void (event.key === " " && event.preventDefault());
    phone.onchange = () => {
      makeRoom();
      show(at);
    };
    root.addEventListener("sharkbook-removed", () => (phone.onchange = null));

    root.tabIndex = 0;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", words.player);
    // This keeps JupyterLab's shortcuts off the player's keys.
    root.setAttribute("data-lm-suppress-shortcuts", "true");
    slider.setAttribute("aria-label", words.slider);
    label(previous, "previous");
    label(next, "next");
    seek((before?.bookmark === bookmark ? before?.at : undefined) ?? bookmark ?? 0);
    if (before?.playing && at < last) play();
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
