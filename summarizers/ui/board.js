// Puts the board's parts on the page. Only parts that changed are replaced, so scrolling and focus survive.
export default function ({ parentElement, data }) {
  let board = parentElement.querySelector(".board");
  if (!board) {
    board = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "board" }));
    board.shown = {};
    link(board);
  }
  if (board.shown.frame !== data.frame) {
    board.innerHTML = data.frame;
    board.shown = { frame: data.frame };
  }
  for (const slot of board.querySelectorAll("[data-slot]")) {
    const html = data.slots[slot.dataset.slot];
    if (board.shown[slot.dataset.slot] !== html) slot.innerHTML = board.shown[slot.dataset.slot] = html;
  }
}
