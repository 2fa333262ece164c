if (!window.isSetUp) {
  window.isSetUp = true;
  // A caret that is left behind in a hidden view makes Chromium walk all of that view's text.
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, ({ target }) => target.closest?.("[role=tab]") && getSelection().removeAllRanges(), true);
  }
  // A box whose value the page sets is made anew (see fields.py). Whoever had just gone into it goes on typing.
  let focused;
  addEventListener("focusin", ({ target }) => (focused = target.matches("textarea") ? target : null));
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    [...document.querySelectorAll("textarea")].find((box) => box.ariaLabel === focused.ariaLabel)?.focus();
  }).observe(document.body, { childList: true, subtree: true });
  // The server hears of typing only when the box is left, so it may not have put its mark yet.
  let typedIn;
  addEventListener("input", ({ target }) => target.matches("textarea") && (typedIn = target));
  addEventListener("beforeunload", (event) => {
    if ((typedIn?.isConnected && typedIn.value) || document.querySelector("[data-unsaved]")) event.preventDefault();
  });
}
