// Folds the input away for each new comparison, and marks the results once they are out of date.
// Both are attributes of the page, which page.css reads, so neither waits for the server.
export default function ({ parentElement, data }) {
  const [button, name, about] = ["button", "b", "span"].map((tag) => parentElement.querySelector(tag));
  const page = document.documentElement, state = (page.bar ??= {});

  function fold(folded) {
    page.toggleAttribute("data-folded", folded);
    button.textContent = folded ? "Edit input" : "Hide input";
    button.ariaExpanded = !folded;
  }

  function describe() {
    const changed = data.changed || (state.typing ? "the input" : "");
    page.toggleAttribute("data-outdated", Boolean(changed));
    name.parentElement.className = changed ? "outdated" : "";
    name.textContent = changed ? `⚠ Out of date: you have changed ${changed}.` : data.name;
    about.textContent = changed ? "The results are of the earlier input. Press Compare." : data.about;
  }

  const toTop = () => document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  button.onclick = () => {
    const opening = page.hasAttribute("data-folded");
    fold(!opening);
    toTop();
    if (opening) document.querySelector(".st-key-single-input textarea").focus({ preventScroll: true });
  };
  const isNew = state.token !== data.token;
  if (isNew || state.entered !== data.entered) Object.assign(state, { typing: false, before: document.activeElement.value });
  Object.assign(state, { token: data.token, entered: data.entered });
  fold(isNew || page.hasAttribute("data-folded"));
  if (isNew) toTop(), button.focus({ preventScroll: true });
  describe();

  // The server hears of typing only when the box is left.
  state.listening?.abort();
  const { signal } = (state.listening = new AbortController());
  const on = (kind, handle) => addEventListener(kind, ({ target }) => {
    if (target.matches?.(".st-key-single-input textarea")) handle(target.value);
  }, { signal });
  on("focusin", (value) => (state.before = value));
  on("input", (value) => ((state.typing = value !== state.before), describe()));
}
