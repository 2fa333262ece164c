
const RETRY_MS = 3000;
const TYPING_MS = 400;
const OFFLINE = "The server is not answering.";
// On the window, so that answers that are not yet saved outlive a lost connection.
const sittings = (window.ratingSittings ??= new Map());

class Sitting {
  unsaved = {};
  sent = null; // one message at a time, so that an earlier answer never lands after a later one
  destination = null;
  problem = null;
  behind = false; // whether another tab may have saved answers since this one last heard

  constructor({ page, stored }) {
    this.stored = stored;
    this.root = make("div", { className: "rating" });
    this.root.oninput = ({ target, data }) => this.answer(target, /^[\p{L}\p{N}]$/u.test(data));
    this.root.onclick = ({ target }) => this.press(target);
    this.root.onkeydown = (event) => {
      event.stopPropagation(); // Streamlit would take letters typed here for its shortcuts
      if (!event.target.matches(".sentence") || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.press(event.target);
    };
    addEventListener("beforeunload", (event) => stored && this.waiting && event.preventDefault());
    for (const kind of stored ? ["focus", "visibilitychange"] : []) addEventListener(kind, () => this.catchUp());
    this.open(page);
  }

  get commentSeen() {
    return this.page.form?.answers.comment ?? "";
  }

  get waiting() {
    return Object.keys(this.unsaved).length > 0;
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  open(page) {
    Object.assign(this, { page, answers: { ...page.form?.answers }, destination: null });
    this.root.replaceChildren(...pageView(page, this.stored));
    this.root.classList.remove("insisting");
    this.find("h2").focus({ preventScroll: true });
    this.refresh();
  }

  answer({ name, type, value, checked }, midWord) {
    const given = type === "textarea" ? value || null : checked ? Number(value) : null;
    this.unsaved[name] = this.answers[name] = given;
    clearTimeout(this.typing);
    if (midWord) this.typing = setTimeout(() => this.send(), TYPING_MS);
    else this.send();
    this.refresh();
  }

  press(target) {
    if (target.matches(".sentence")) return this.toggleTags(target);
    if (!target.matches("button")) return;
    const missing = this.find(".question:not(:has(:checked))");
    if (target.value === "next" && missing) {
      this.root.classList.add("insisting");
      this.find("[value=skip]").hidden = false;
      missing.scrollIntoView({ block: "center" });
      missing.querySelector("input").focus({ preventScroll: true });
      return;
    }
    const { position, unfinished } = this.page;
    this.destination = { back: position - 1, unfinished }[target.value] ?? position + 1;
    this.send();
    this.refresh();
  }

  toggleTags(sentence) {
    const opened = this.find(".sentence[aria-expanded=true]");
    if (opened) opened.ariaExpanded = false;
    this.find(".tags")?.remove();
    if (opened === sentence) return;
    sentence.ariaExpanded = true;
    sentence.after(tagPanel(sentence.dataset.tags, this.page.form.rubric.tags, this.answers));
  }

  // Also when the tab is left, which saves a half-typed word.
  catchUp() {
    this.behind = true;
    this.send();
  }

  send() {
    if (this.sent || (!this.waiting && !this.behind && this.destination === null)) return;
    const { position } = this.page;
    const asked = { changes: { ...this.unsaved }, then: this.destination ?? position, comment_seen: this.commentSeen };
    Object.assign(this, { sent: { id: `${Math.random()}`, position, ...asked }, behind: false });
    this.transmit();
  }

  transmit() {
    this.post(this.sent);
    clearTimeout(this.retry);
    this.retry = setTimeout(() => {
      if (!this.stored && !this.root.isConnected) return; // revealed: the form went before it heard the reply
      this.problem = OFFLINE;
      this.refresh();
      this.transmit();
    }, RETRY_MS);
  }

  hear({ page, replyTo, problem }) {
    if (!this.sent || replyTo !== this.sent.id) return;
    const { changes, position, comment_seen: seen } = this.sent;
    clearTimeout(this.retry);
    Object.assign(this, { sent: null, problem });
    if (problem) {
      this.destination = null;
      if (this.waiting) this.retry = setTimeout(() => this.send(), RETRY_MS);
      return this.refresh();
    }
    if (page.conflict) delete changes.comment;
    for (const [name, value] of Object.entries(changes)) if (this.unsaved[name] === value) delete this.unsaved[name];
    if (page.position !== position) return this.open(page);
    const { done } = this.page;
    this.page = page;
    if (!page.form && page.done !== done) return this.open(page);
    if ("comment" in this.unsaved && !("comment" in changes) && this.commentSeen !== seen) this.joinComments(seen);
    this.showAnswers();
    this.send();
    this.refresh();
  }

  // Another tab has changed the comment. What was typed here goes after it.
  joinComments(seen) {
    const typed = this.unsaved.comment ?? "";
    const added = (typed.startsWith(seen) ? typed.slice(seen.length) : typed).trimStart();
    this.unsaved.comment = [this.commentSeen, added].filter(Boolean).join("\n") || null;
  }

  showAnswers() {
    this.answers = { ...this.page.form?.answers, ...this.unsaved };
    for (const input of this.root.querySelectorAll("input")) input.checked = this.answers[input.name] === +input.value;
    const comment = this.find("textarea");
    if (comment && comment.value !== (this.answers.comment ?? "")) comment.value = this.answers.comment ?? "";
  }

  refresh() {
    const { rater, done, total, form } = this.page;
    const left = this.root.querySelectorAll(".question:not(:has(:checked))").length;
    const given = Object.keys(this.answers).filter((name) => this.answers[name] !== null);
    const saving = this.waiting ? (this.problem ? "Not saved" : "Saving…") : given.length > 0 && "Saved";
    const progress = form && (left ? `${left} to answer` : "All answered");
    this.find(".status").textContent = [this.stored && saving, progress].filter(Boolean).join(" · ");
    this.find(".who").textContent = this.stored ? `${done} of ${total} finished · ${rater}` : "Nothing here is stored";
    if (this.stored) this.find("progress").value = done;
    const kept = this.waiting ? " Your latest answers are not saved yet. Keep this tab open: it keeps trying." : "";
    Object.assign(this.find(".problem"), { hidden: !this.problem, textContent: `${this.problem ?? ""}${kept}` });
    if (form) this.find(".summaries").inert = this.destination !== null;
    for (const sentence of this.root.querySelectorAll(".sentence"))
      sentence.classList.toggle("tagged", given.some((name) => name.startsWith(`${sentence.dataset.tags}.`)));
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const isNew = !sittings.has(data.key);
  if (isNew) sittings.set(data.key, new Sitting(data));
  const sitting = sittings.get(data.key);
  sitting.post = (message) => setTriggerValue("message", message);
  if (sitting.root.parentNode !== parentElement) parentElement.append(sitting.root);
  if (isNew && !data.stored) sitting.root.scrollIntoView({ block: "center" });
  sitting.hear(data);
}
