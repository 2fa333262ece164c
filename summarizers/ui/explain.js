// Puts an explanation or a lesson on the page. A rerun that brings the same one leaves the pick and the focus alone.
export default function ({ parentElement, data }) {
  let board = parentElement.querySelector(".board");
  if (!board) {
    board = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "board" }));
    link(board);
    picking(board);
  }
  if (board.shown === data.markup) return;
  const variant = board.querySelector("[name=variant]:checked")?.value;
  board.innerHTML = board.shown = data.markup;
  board.querySelector(`[name=variant][value="${variant}"]`)?.setAttribute("checked", "");
  showHeld(board);
}
