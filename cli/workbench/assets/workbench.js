"use strict";
// A table is replaced whole at each move. These keep what the player had opened, and where the keyboard was.
const foldsKept = new Map();

// The second half of a double click would land on whatever has taken the first one's place.
const DOUBLE_CLICK_MS = 450, SAME_PLACE_PX = 12;
let lastClick = { timeStamp: -Infinity };
addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest("[data-move], .once")) return;
  const isNear = Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) < SAME_PLACE_PX;
  if (isNear && event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS) event.stopPropagation();
  else lastClick = event;
}, true);

// The list of numbers is one stop for Tab, and the arrow keys move within it.
addEventListener("keydown", (event) => {
  const next = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (!next || !event.target.matches("button.number")) return;
  event.preventDefault();
  event.target[next]?.focus();
});

function chosenMove(event) {
  const button = event.target.closest("[data-move]");
  if (!button) return null;
  button.closest("[popover]")?.hidePopover();
  document.querySelector(".playing").setAttribute("aria-busy", "true");
  document.querySelector(".prompt").focus({ preventScroll: true });
  return button.dataset.move;
}

function tableDrawn() {
  document.querySelector(".playing")?.removeAttribute("aria-busy");
}

addEventListener("click", (event) => {
  const fold = event.target.closest("[data-kept] > summary")?.parentElement;
  if (fold) foldsKept.set(fold.dataset.kept, !fold.open);
});

// A menu opens beside the thing that it is about, and within the window.
addEventListener("toggle", (event) => {
  const menu = event.target;
  if (!menu.matches(".menu") || event.newState !== "open") return;
  const beside = document.querySelector(`[popovertarget="${menu.id}"]`).getBoundingClientRect();
  const within = (wanted, room) => `${Math.max(8, Math.min(wanted, room - 8))}px`;
  const fitsBelow = beside.bottom + menu.offsetHeight + 12 < innerHeight;
  menu.style.left = within(beside.left, innerWidth - menu.offsetWidth);
  menu.style.top = within(fitsBelow ? beside.bottom + 4 : beside.top - menu.offsetHeight - 4, innerHeight - menu.offsetHeight);
  menu.style.maxHeight = `calc(100vh - ${menu.style.top} - 8px)`;
  menu.classList.add("placed");
}, true);

// The slider and the page both step with the arrow keys, and one step is enough.
addEventListener("DOMContentLoaded", () => {
  document.body.addEventListener("keydown", (event) => event.target.closest(".q-slider") && event.key.startsWith("Arrow") && event.stopPropagation());
  new MutationObserver(() => {
    for (const fold of document.querySelectorAll("[data-kept]:not([data-seen])")) {
      fold.dataset.seen = "";
      if (foldsKept.has(fold.dataset.kept)) fold.open = foldsKept.get(fold.dataset.kept);
    }
  }).observe(document.body, { childList: true, subtree: true });
});
