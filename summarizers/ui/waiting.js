// Shows a job's progress, and asks for a redraw only when the job has something new. A redraw costs the server as
// much as a hundred of these questions.
export default function ({ parentElement, data, setTriggerValue }) {
  const [label, bar] = ["span", "progress"].map((name) => parentElement.querySelector(name));
  let timer, over = false;

  function show(status) {
    if (label.textContent !== status.label) label.textContent = status.label;
    bar.value = status.share;
  }

  async function ask() {
    let pause = 1000;
    try {
      const answer = await fetch(`${location.pathname.replace(/\/$/, "")}/jobs/${data.token}`, { cache: "no-store" });
      const status = await answer.json();
      if (over) return;
      if (!status.done) show(status);
      // A redraw starts this function anew. If the request for it is lost, it is made again.
      const news = status.done || (data.steps !== null && status.steps !== data.steps);
      if (news) setTriggerValue("news", Date.now());
      pause = news ? 4000 : status.pause;
    } catch {
      // The connection may come back.
    }
    if (!over) timer = setTimeout(ask, pause);
  }

  parentElement.stopAsking?.();
  parentElement.stopAsking = () => {
    over = true;
    clearTimeout(timer);
  };
  show(data.status);
  timer = setTimeout(ask, data.status.pause);
  return parentElement.stopAsking;
}
