// Sizes cards and text, so that a task takes one screen.

const LARGEST = 88; // pixels across a card of the hand
const SMALLEST = 48;
const CRAMPED = 68; // below which a wide board tries two columns
const WIDE = 700;
const LEAST_STATUS = 56; // two lines
const LAYOUTS = ["data-beside", "data-tight"];
const MARGIN = 12;

// The largest number from `low` to `high` for which `fits` holds, left in force. Else `low`.
function largest(low, high, fits) {
  for (let step = 0; step < 7; step++) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
  return low;
}

// Make a projector's text and cards as large as its screen allows.
export function fitProjector(screen) {
  if (screen.popover) screen.classList.toggle("es-full", screen.matches(":popover-open"));
  if (!screen.matches(".es-full")) return;
  const unit = Math.min(innerHeight, innerWidth * 0.75) / 768;
  const boxes = [screen, ...screen.querySelectorAll(".es-felt, .es-status")];
  const fits = (text, card) => {
    screen.style.setProperty("--es-text", text * unit);
    screen.style.setProperty("--es-size", card * unit);
    return screen.scrollHeight <= screen.clientHeight && boxes.every((box) => box.scrollWidth <= box.clientWidth + 1);
  };
  const together = (beside) => {
    screen.toggleAttribute("data-beside", beside);
    return largest(14, 38, (text) => fits(text, 3.6 * text));
  };
  const beside = Boolean(screen.querySelector(".es-split .es-status *")) && together(true) > together(false) + 1;
  const text = together(beside);
  largest(3.6 * text, 260, (card) => fits(text, card));
}

// The board, less what is folded away or stands apart from the task.
function heightOf(board) {
  const apart = board.querySelectorAll(".es-body > details[open] > div, .es-body > .es-apart");
  return [...apart].reduce((height, part) => height - part.offsetHeight, board.offsetHeight);
}

// What stands above a board that opens its page, such as the bar. Nobody scrolls before answering that one.
function headroom(board, scroller) {
  const top = board.getBoundingClientRect().top + (scroller ? scroller.scrollTop - scroller.getBoundingClientRect().top : scrollY);
  const isFirstView = top < innerHeight / 4 && !board.querySelector(".es-status *");
  return isFirstView ? Math.max(top - MARGIN / 2, 0) : 0;
}

// First the cards shrink, then the felt moves aside or the layout tightens. Only then does the feedback scroll.
// Within one question cards never grow, because that would move them under a finger.
export function fitTask(el, afresh) {
  const board = el.querySelector(".escoba");
  const felt = board?.querySelector(".es-body > .es-felt, .es-body > .es-stage");
  if (!felt?.offsetParent) return [...LAYOUTS, "data-fitted", "style"].forEach((name) => el.removeAttribute(name));
  const scroller = el.closest(".jp-WindowedPanel-outer");
  const room = (scroller ?? document.documentElement).clientHeight - MARGIN - headroom(board, scroller);
  const task = board.querySelector("[data-question]")?.dataset.question ?? felt.dataset.task ?? "";
  const same = !afresh && el.dataset.fitted === task;
  const most = same ? Number(el.style.getPropertyValue("--es-most")) : LARGEST;
  const scrolled = [...board.querySelectorAll(".es-status")].map((status) => [status, status.scrollTop]);
  const fits = (size) => {
    el.style.setProperty("--es-most", Math.floor(size));
    // Beside the felt, smaller cards would make no room for the feedback.
    el.style.setProperty("--es-status", el.hasAttribute("data-beside") ? `${LEAST_STATUS}px` : "none");
    return heightOf(board) <= room;
  };
  const best = (high) => (fits(high) ? high : largest(SMALLEST, high, fits));
  el.dataset.fitted = task;
  for (const name of same ? [] : LAYOUTS) el.removeAttribute(name);
  const crowded = best(most) < CRAMPED || board.querySelector(".es-ranking");
  if (crowded && board.offsetWidth >= WIDE && el.toggleAttribute("data-beside", true)) best(most);
  if (heightOf(board) > room && el.toggleAttribute("data-tight", true)) best(most);
  el.style.removeProperty("--es-status");
  for (const [status, top] of scrolled) {
    const over = heightOf(board) - room;
    if (over <= 0 || status.offsetHeight <= LEAST_STATUS) continue;
    el.style.setProperty("--es-status", `${Math.max(status.offsetHeight - over, LEAST_STATUS)}px`);
    status.tabIndex = 0;
    status.scrollTop = top;
  }
}

// The styles go by the board's own width, and an older phone knows no container queries.
export function measure(el) {
  const width = el.clientWidth;
  if (!width) return;
  el.style.setProperty("--es-percent", `${width / 100}px`);
  el.toggleAttribute("data-narrow", width <= 440);
  el.toggleAttribute("data-narrowest", width <= 335);
}
