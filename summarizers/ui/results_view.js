// Puts a view's parts on the page. Only parts that changed are replaced, so scrolling and focus survive.
export default function ({ parentElement, data, setTriggerValue }) {
  let view = parentElement.querySelector(".results-view");
  if (!view) {
    view = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "results-view" }));
    view.shown = {};
    link(view);
  }
  view.onclick = ({ target }) => target.dataset.document && setTriggerValue("opened", Number(target.dataset.document));
  if (view.shown.frame !== data.frame) {
    view.innerHTML = data.frame;
    view.shown = { frame: data.frame };
  }
  for (const slot of view.querySelectorAll("[data-slot]")) {
    const html = data.slots[slot.dataset.slot];
    if (view.shown[slot.dataset.slot] === html) continue;
    const stops = () => [...slot.querySelectorAll("input, summary, [tabindex]")];
    const focused = stops().indexOf(view.getRootNode().activeElement);
    slot.innerHTML = view.shown[slot.dataset.slot] = html;
    stops()[focused]?.focus({ preventScroll: true });
  }
}
