// Lights up the source sentences behind the summary sentence that is pointed at or focused.
function link(view) {
  const sourcesOf = (event) => {
    const indexes = event.target.closest?.("[data-sources]")?.dataset.sources.split(" ") ?? [];
    return indexes.map((index) => view.querySelector(`[data-sentence="${index}"]`)).filter(Boolean);
  };
  const light = (event) => {
    const sources = sourcesOf(event);
    if (!sources.length) return;
    view.querySelectorAll(".lit").forEach((sentence) => sentence.classList.remove("lit"));
    sources.forEach((sentence) => sentence.classList.add("lit"));
    const pane = sources[0].closest(".source");
    pane.scrollTop = sources[0].offsetTop - pane.clientHeight / 3;
  };
  const visit = (event) => sourcesOf(event)[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
  view.addEventListener("mouseover", light);
  view.addEventListener("focusin", light);
  // A tap shows the evidence in place, and a drag selects text; neither should move the page.
  view.addEventListener("click", (event) => event.pointerType === "mouse" && !String(getSelection()) && visit(event));
  view.addEventListener("keydown", (event) => event.key === "Enter" && visit(event));
}
