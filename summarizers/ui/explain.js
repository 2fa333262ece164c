// Puts an explanation or a lesson on the page. A rerun that brings the same one leaves the pick and the focus alone.
export default function ({ parentElement, data }) {
  let view = parentElement.querySelector(".results-view");
  if (!view) {
    view = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "results-view" }));
    link(view);
    picking(view);
  }
  if (view.shown === data.markup) return;
  const variant = view.querySelector("[name=variant]:checked")?.value;
  view.innerHTML = view.shown = data.markup;
  view.querySelector(`[name=variant][value="${variant}"]`)?.setAttribute("checked", "");
  showHeld(view);
}
