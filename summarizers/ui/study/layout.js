// Builds a page of the form. Text only ever becomes text nodes. Field names are those of study/form.py.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function option(type, name, value, answers, ...label) {
  return make("label", {}, make("input", { type, name, value, checked: answers[name] === value }), ...label);
}

function question(name, title, prompt, options) {
  return make(
    "div",
    { className: "question", role: "radiogroup", ariaLabel: name },
    make("p", {}, make("b", {}, title), " ", make("small", {}, prompt)),
    make("div", { className: "options" }, ...options),
  );
}

function summaryCard(letter, place, { summaries, rubric, answers, numbered }) {
  const taggable = rubric.tags.length > 0;
  const hint = `${place + 1} of ${Object.keys(summaries).length}${taggable ? " · Tap a sentence to mark an error" : ""}`;
  const text = summaries[letter].flatMap((sentence, index) => {
    const span = make("span", taggable ? { className: "sentence", role: "button", tabIndex: 0 } : {}, sentence);
    span.dataset.tags = `${letter}.s${index}`;
    return [span, " "];
  });
  const questions = rubric.questions.map(({ name, prompt, options }, number) => {
    const choices = options.map((words, index) =>
      option("radio", `${letter}.q${number}`, index + 1, answers, numbered[number] && make("b", {}, `${index + 1}`), " ", words),
    );
    return question(`Summary ${letter}: ${name}`, name, prompt, choices);
  });
  return make(
    "article",
    { ariaLabel: `Summary ${letter}` },
    make("h3", {}, `Summary ${letter} `, make("small", {}, hint)),
    make("div", { className: "summary" }, ...text),
    ...questions,
  );
}

function tagPanel(prefix, tags, answers) {
  const boxes = tags.map((tag, index) => option("checkbox", `${prefix}.t${index}`, 1, answers, tag));
  return make("div", { className: "tags options", role: "group", ariaLabel: "Errors in this sentence" }, ...boxes);
}

function closingCard({ summaries, rubric, answers }) {
  const letters = Object.keys(summaries).map((letter, index) => option("radio", "best", index + 1, answers, letter));
  const best = [...letters, option("radio", "best", 0, answers, "No clear best")];
  const comment = make("textarea", { name: "comment", rows: 2, spellcheck: false, value: answers.comment ?? "" });
  const parts = [
    rubric.best && question("Best of the set", "Best of the set", "Which would you choose?", best),
    rubric.comment && make("label", { className: "comment" }, make("b", {}, "Comment"), " ", make("small", {}, "Optional"), comment),
  ].filter(Boolean);
  return parts.length > 0 && make("article", {}, ...parts);
}

function button(label, action, className = "") {
  return make("button", { type: "button", className, value: action }, label);
}

function documentView({ form }) {
  const cards = Object.keys(form.summaries).map((letter, place) => summaryCard(letter, place, form));
  return make(
    "div",
    { className: "panes" },
    make("section", { className: "source", tabIndex: 0, ariaLabel: "Source" }, make("h3", {}, "Source"), form.source),
    make("section", { className: "summaries" }, ...cards, closingCard(form)),
  );
}

function endView({ done, total }) {
  const left = total - done;
  return make(
    "div",
    { className: "end" },
    make("h3", {}, left ? `${left} of ${total} documents still to finish` : "All done. Thank you."),
    make("p", {}, "Your answers are saved. You can close this tab, and come back with the same link."),
    left > 0 && button("Go to the first unfinished", "unfinished", "primary"),
  );
}

function pageView(page, stored) {
  const place = page.form ? `Document ${page.position + 1} of ${page.total}` : "Second Opinion";
  const heading = stored ? place : "Rate first, then see who wrote what";
  const next = !stored ? "Reveal the methods" : page.position + 1 < page.total ? "Next" : "Finish";
  return [
    make(
      "header",
      {},
      make("h2", { tabIndex: -1 }, heading),
      stored && make("progress", { max: page.total, ariaLabel: "Documents finished" }),
      make("small", { className: "who" }),
    ),
    page.form ? documentView(page) : endView(page),
    make("p", { className: "problem", role: "alert", hidden: true }),
    make(
      "footer",
      {},
      page.position > 0 && button("Back", "back"),
      make("span", { className: "status", role: "status" }),
      Object.assign(button("Skip for now", "skip"), { hidden: true }),
      page.form && button(next, stored ? "next" : "skip", "primary"),
    ),
  ];
}
