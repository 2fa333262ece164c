// Picking in the explanations; parts.html describes the markup. Pointing previews, and a click or the focus holds.
const HEAT_LABELS = 3;

function showPick(item) {
  const stage = item?.closest(".stage");
  if (!stage || stage.shown === item) return;
  stage.shown = item;
  const lit = item.dataset.pick.split(" ").map((key) => `[data-on~="${key}"]`);
  stage.querySelectorAll("[data-on].on").forEach((part) => part.classList.remove("on"));
  stage.querySelectorAll(lit.join()).forEach((part) => part.classList.add("on"));
  if (item.dataset.attention) heat(stage.querySelector(".pane.on .passage"), item.dataset);
  const entry = stage.querySelector(".taken .on");
  if (entry && entry !== item) reveal(entry, entry.parentElement);
}

// Scrolls only the box, where scrollIntoView would move the page from under the pointer.
function reveal(part, box) {
  const top = part.offsetTop - box.scrollTop;
  if (top < 0 || top + part.offsetHeight > box.clientHeight) box.scrollTop += top - box.clientHeight / 3;
}

function heat(passage, data) {
  const [attention, coverage] = [data.attention, data.coverage].map((list) => list.split(" ").map(Number));
  const heaviest = [...attention.keys()].sort((a, b) => attention[b] - attention[a]).slice(0, HEAT_LABELS);
  const words = passage.querySelectorAll(".heat");
  words.forEach((word, place) => {
    word.style.setProperty("--attention", Math.sqrt(attention[place] / 100));
    word.style.setProperty("--coverage", Math.min(1, coverage[place] / 100));
    if (heaviest.includes(place) && attention[place] >= 5) word.dataset.share = `${attention[place]}%`;
    else delete word.dataset.share;
  });
  reveal(words[heaviest[0]], passage);
}

function showHeld(root) {
  for (const stage of root.querySelectorAll(".stage")) {
    showPick(stage.held ?? stage.querySelector('[data-pick][tabindex="0"]'));
  }
}

function hold(item) {
  for (const other of item.closest("[role=listbox]").querySelectorAll('[data-pick][tabindex="0"]')) {
    other.tabIndex = -1;
    other.removeAttribute("aria-selected");
  }
  item.tabIndex = 0;
  item.setAttribute("aria-selected", "true");
  showPick((item.closest(".stage").held = item));
}

function neighbour(item, key) {
  const list = item.closest("[role=listbox]");
  const items = [...list.querySelectorAll("[data-pick]")];
  const rows = [...list.querySelectorAll("[data-row]:has([data-pick])")];
  const along = (step) => items[Math.max(0, Math.min(items.length - 1, items.indexOf(item) + step))];
  const across = (step) =>
    rows.length ? (rows[rows.indexOf(item.closest("[data-row]")) + step]?.querySelector("[data-pick]") ?? item) : along(step);
  const moves = {
    ArrowLeft: () => along(-1),
    ArrowRight: () => along(1),
    ArrowUp: () => across(-1),
    ArrowDown: () => across(1),
    PageUp: () => along(-10),
    PageDown: () => along(10),
    Home: () => items[0],
    End: () => items.at(-1),
  };
  return moves[key]?.();
}

function picking(root) {
  const itemOf = (event) => event.target.closest?.("[data-pick]");
  // Not mouseover, which also fires when the keyboard scrolls something under a resting pointer.
  root.addEventListener("mousemove", (event) => {
    if (itemOf(event)) showPick(itemOf(event));
    else if (!event.target.closest("[role=listbox]")) showHeld(root);
  });
  root.addEventListener("mouseleave", () => showHeld(root));
  root.addEventListener("focusin", (event) => itemOf(event) && hold(itemOf(event)));
  root.addEventListener("keydown", (event) => {
    const next = itemOf(event) && !event.altKey && neighbour(itemOf(event), event.key);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    next.focus();
  });
}
