// Brings what a press caused into sight, and reads it out.

// A live region is read only if it was in the page before its text, so there is one that stays.
export function announcer() {
  let region = document.querySelector(".es-announcer");
  if (!region) {
    region = document.body.appendChild(document.createElement("div"));
    region.className = "es-announcer";
    region.setAttribute("aria-live", "polite");
  }
  return region;
}

function announce(node) {
  const line = document.createElement("p");
  line.lang = node.closest("[lang]").lang;
  line.textContent = node.innerText.slice(0, 500);
  announcer().replaceChildren(line);
  setTimeout(() => line.remove(), 3000);
}

function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > parseFloat(getComputedStyle(node).scrollMarginTop) && top < innerHeight;
}

// What the learner could see before a press, to find out afterwards what the press caused.
export function snapshot(el) {
  const texts = (selector) => new Map([...el.querySelectorAll(selector)].map((n) => [n, n.textContent]));
  return {
    error: el.querySelector(".es-alert")?.textContent,
    notice: el.querySelector(".es-notice")?.textContent,
    statuses: texts(".es-status"),
    parts: texts(".es-body > *"),
    question: el.querySelector("[data-question]")?.dataset.question,
  };
}

export function reveal(el, before, controlIsGone) {
  // A task that fits the screen is shown whole.
  const whole = "fitted" in el.dataset && el.offsetHeight <= innerHeight;
  const show = (node) => {
    if (whole) el.scrollIntoView({ block: "nearest" });
    node.scrollIntoView({ block: "nearest" });
  };
  const error = el.querySelector(".es-alert[data-pressed]") ?? el.querySelector(".es-alert");
  if (error && (error.matches("[data-pressed]") || error.textContent !== before.error)) return show(error);
  const statuses = [...el.querySelectorAll(".es-status")];
  const status = statuses.find((n) => n.textContent && n.textContent !== before.statuses.get(n));
  const cleared = !status && statuses.some((n) => !n.textContent && before.statuses.get(n));
  const prompt = el.querySelector("[data-question]");
  const asked = prompt && (prompt.dataset.question !== before.question || (controlIsGone && cleared));
  const notice = el.querySelector(".es-notice");
  const news = notice && notice.textContent !== before.notice ? notice : !status && asked && prompt;
  if (status && !news) {
    show(status);
    if (!before.statuses.has(status)) announce(status);
  } else if (news) {
    if (news.nextElementSibling) show(news.nextElementSibling);
    show(news);
    announce(news);
  } else if (controlIsGone) {
    const part = [...el.querySelectorAll(".es-body > *")].find((n) => n.textContent !== before.parts.get(n));
    if (part && (whole || !isInView(part))) show(part);
    if (part) announce(part);
  }
}
