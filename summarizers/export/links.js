// Ties a board's summaries, strips and key points to its source. Pointing at one shows the sentences behind it.
// A click or Enter holds it and moves the source to each of them in turn. The page itself never moves.
function link(view) {
  const all = (selector, within = view) => [...within.querySelectorAll(selector)];
  const one = (selector) => view.querySelector(`.board ${selector}`);
  const sentence = (index) => one(`[data-sentence="${index}"]`);
  const itemOf = (event) => event.target.closest?.("[data-sources]");
  const sourcesOf = (item) => item?.dataset.sources.split(" ").filter(Boolean) ?? [];
  const mark = (name, elements) => {
    all(`.board .${name}:not(.tray)`).forEach((each) => each.classList.remove(name));
    elements.forEach((each) => each?.classList.add(name));
  };
  let board, hidden, pointed, held, here;

  function inView(element) {
    const [box, pane] = [element, one(".source")].map((each) => each.getBoundingClientRect());
    return box.top >= Math.max(pane.top, 0) && box.bottom <= Math.min(pane.bottom, innerHeight);
  }

  function show() {
    const item = pointed ?? held, sources = sourcesOf(item), tray = one(".tray");
    const name = item?.closest("[data-method]")?.dataset.method;
    const lane = all("[data-row]").find((row) => row.dataset.row === name);
    mark("lit", sources.flatMap((index) => [sentence(index), lane?.querySelector(`rect[x="${index}"]`)]));
    mark("held", [held]);
    const hue = item && getComputedStyle(item).getPropertyValue("--hue");
    one(".sheet").style.setProperty("--lit", hue || "#1f97a8");
    const evidence = item?.querySelector(".evidence");
    const quoted = !sources.length || !sources.map(sentence).every(inView) ? evidence : null;
    if (tray.quoted !== quoted) tray.replaceChildren(...(quoted ? [quoted.cloneNode(true)] : []));
    tray.quoted = quoted;
    tray.style.bottom = `${Math.max(-1, one(".sheet").getBoundingClientRect().bottom - innerHeight + 6)}px`;
    tray.classList.toggle("held", item === held);
    mark("here", item === held ? all(`[data-at="${here}"]`, tray) : []);
  }

  function go(item, index) {
    const sources = sourcesOf(item), pane = one(".source");
    here = index ?? sources[item === held ? (sources.indexOf(here) + 1) % sources.length : 0];
    held = item;
    const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
    show();
    if (here) pane.scrollTo({ top: sentence(here).offsetTop - pane.clientHeight / 10, behavior });
  }

  function nearest(lane, x) {
    const distance = (rect) => Math.abs(rect.getBoundingClientRect().x + rect.getBoundingClientRect().width / 2 - x);
    return all("rect", lane).sort((a, b) => distance(a) - distance(b))[0].getAttribute("x");
  }

  // Shades, on the strips, the part of the source that is in view.
  function locate() {
    const pane = one(".source"), sentences = pane.querySelectorAll("[data-sentence]");
    const [first, end] = [pane.scrollTop, pane.scrollTop + pane.clientHeight].map((edge) => {
      let [low, high] = [0, sentences.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (sentences[middle].offsetTop < edge) low = middle + 1;
        else high = middle;
      }
      return low;
    });
    const whole = end - first === sentences.length;
    one(".scoreboard").style.cssText = `--first:${first};--visible:${whole ? 0 : end - first}`;
  }

  // Parts are replaced as results arrive, so what the reader chose is applied anew after every change.
  function arrange() {
    if (board !== view.querySelector(".board")) [board, hidden] = [view.querySelector(".board"), new Set()];
    if (!board) return;
    [pointed, held] = [pointed, held].map((item) => (item?.isConnected ? item : null));
    for (const box of all("[data-shows]")) box.checked = !hidden.has(box.dataset.shows);
    for (const pick of all("[data-by]")) pick.classList.toggle("off", hidden.has(pick.dataset.by));
    for (const column of all("[data-method]")) column.hidden = hidden.has(column.dataset.method);
    for (const group of all(".group")) {
      const count = all("article:not([hidden])", group).length;
      group.style.setProperty("--count", count);
      group.hidden = !count;
    }
    const rows = new Set(all(".group article:not([hidden])").map((column) => column.offsetTop));
    one(".groups").classList.toggle("wrapped", rows.size > 1);
    locate();
    show();
  }

  function point(item) {
    if (item === pointed) return;
    pointed = item;
    show();
  }

  const on = (kind, handle) => view.addEventListener(kind, (event) => board && handle(event), true);
  on("mouseover", (event) => {
    point(itemOf(event));
    const index = event.target.closest("[data-sentence]")?.dataset.sentence;
    mark("uses", all(`li[data-sources~="${index}"]`));
  });
  on("focusin", (event) => point(itemOf(event)));
  on("mouseout", () => point(null));
  on("focusout", () => point(null));
  on("click", (event) => {
    const item = itemOf(event), quote = event.target.closest(".tray [data-at]");
    if (quote) go(held, quote.dataset.at);
    else if (String(getSelection())) return; // a drag selects text
    else if (item) go(item, item.matches(".lane") && event.detail ? nearest(item, event.clientX) : undefined);
    else if (!event.target.closest(".beside")) (held = null), show();
  });
  on("keydown", (event) => {
    if (event.key === "Escape") (held = pointed = null), show();
    if (!itemOf(event) || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    go(itemOf(event));
  });
  on("change", ({ target }) => {
    if ("shows" in target.dataset) hidden[target.checked ? "delete" : "add"](target.dataset.shows), arrange();
  });
  on("scroll", ({ target }) => target === one(".source") && (locate(), show()));
  new ResizeObserver(() => requestAnimationFrame(arrange)).observe(view);
  new MutationObserver((changes) => changes.some(({ target }) => !target.matches(".tray")) && arrange())
    .observe(view, { childList: true, subtree: true });
}
