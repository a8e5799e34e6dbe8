// Shows the HTML that a Screen sends, and sends back the key of each control that is used.

// It follows the other scripts of this folder in one module, since a widget can import none.
/* global afterClicks, afterMove, announcer, beforeMove, fitProjector, fitTask, listenForPresses, measure */
/* global morphChildren, reveal, snapshot, timersIn, watchedLink, whileProjecting */

// Shared by every screen of the page, though each may load this module anew.
const page = (window.escobaPage ??= { art: new Map(), id: Math.random() });

export function keepArt(art = {}) {
  for (const each of Object.entries(art)) page.art.set(...each);
}

// The HTML as nodes, with the drawings that it names, and the keys of any that never came.
export function withArt(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const lacks = new Set();
  for (const image of content.querySelectorAll("[data-art]")) {
    if (page.art.has(image.dataset.art)) image.src = page.art.get(image.dataset.art);
    else lacks.add(image.dataset.art);
  }
  return { content, lacks };
}

// A phone chooses by this which app opens a file, and may add an ending that fits it.
const MEDIA_TYPES = {
  csv: "text/csv",
  html: "text/html",
  json: "application/json",
  txt: "text/plain",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  xml: "application/xml",
  zip: "application/zip",
};

export function download(name, content) {
  const type = MEDIA_TYPES[name.split(".").pop()] ?? "application/octet-stream";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function prepare(content) {
  for (const time of content.querySelectorAll("time")) {
    const timed = time.dateTime.includes("T") ? { timeStyle: "short" } : { timeZone: "UTC" };
    const style = { dateStyle: "medium", ...timed }; // in the language's own calendar
    time.textContent = new Date(time.dateTime).toLocaleString(time.closest("[lang]").lang, style);
  }
}

function refit(el, event) {
  measure(el);
  for (const screen of el.querySelectorAll("[data-fit]")) fitProjector(screen);
  // A phone's keyboard makes the window smaller, but only for a while.
  if (!event || !document.activeElement?.matches("input")) fitTask(el, event?.type === "resize");
}

function draw(el, content) {
  const focused = el.contains(document.activeElement) ? document.activeElement : null;
  const before = beforeMove(el);
  const ghosts = [...el.querySelectorAll(".es-ghost")];
  prepare(content);
  morphChildren(el, content);
  el.querySelector(".es-felt[data-moves]")?.append(...ghosts); // still on their way
  if (focused && (!focused.isConnected || focused.disabled)) {
    const onward = focused.matches("[data-enter]") ? ["[data-onward]"] : []; // from one sheet to the next
    const targets = [...onward, "button.es-card, input[inputmode]", "[data-focus]", ".es-body button"];
    const next = targets.map((target) => el.querySelector(target)).find(Boolean);
    next?.focus({ preventScroll: true });
  } else if (focused !== document.activeElement) {
    focused?.focus({ preventScroll: true }); // a node loses it when it moves
  }
  refit(el);
  afterMove(el, before);
}

// For a control at the foot of a board that changes the cards at its head.
function toTop(el) {
  el.querySelector("button.es-card")?.focus({ preventScroll: true }); // which puts a phone's keyboard away
  el.scrollIntoView({ block: "start" });
}

// Asks for a new view only when something may have changed: steady asking would keep an idle kernel alive.
function keepFresh(el, link) {
  const others = window.BroadcastChannel && new BroadcastChannel("escoba screens");
  const fit = (event) => refit(el, event);
  let echo;

  function refresh() {
    if (el.querySelector("[data-personal]") && el.offsetParent && !link.isWaiting()) link.post({});
  }

  const sight = new IntersectionObserver((seen) => {
    if (!seen.pop().isIntersecting) return;
    fit(); // it may have been drawn before it was in the page
    refresh();
  });
  const size = new ResizeObserver(() => requestAnimationFrame(() => measure(el)));
  others?.addEventListener("message", ({ data }) => {
    clearTimeout(echo);
    if (data !== page.id && !document.hidden) echo = setTimeout(refresh, 400);
  });
  sight.observe(el);
  size.observe(el);
  window.addEventListener("focus", refresh);
  window.addEventListener("resize", fit);
  el.addEventListener("toggle", fit, true);

  return {
    tellOthers: () => others?.postMessage(page.id),
    close() {
      sight.disconnect();
      size.disconnect();
      others?.close();
      window.removeEventListener("resize", fit);
      window.removeEventListener("focus", refresh);
      clearTimeout(echo);
    },
  };
}

// `transport.send(message, buffers)` reaches the Screen. `transport.isDown()` may know that it cannot,
// and `transport.isBusy()` that it must wait its turn.
// Gives the functions that the transport calls.
export function mount(el, transport) {
  // Reviews go by the learner's own day, wherever Python runs.
  const send = (message, buffers) => transport.send({ ...message, zone: -new Date().getTimezoneOffset() }, buffers);
  const link = watchedLink(el, { ...transport, send });
  const timers = timersIn(el, link.post);
  const fresh = keepFresh(el, link);
  const whenFree = afterClicks(el);
  const stopProjecting = whileProjecting(el);
  let html = "";
  let pressed = null; // only the view that was used scrolls, and saves a download

  announcer();
  const ahead = listenForPresses(el, (key, extra = {}, buffers = []) => {
    pressed = { key, ...snapshot(el) };
    link.post({ key, ...extra }, buffers);
  });

  function show(update) {
    keepArt(update.art);
    html = update.html ?? html;
    whenFree(() => {
      const { content, lacks } = withArt(html);
      if (lacks.size) link.post({ lacks: [...lacks] }); // a page that was opened after they were sent
      ahead.keepThrough(() => draw(el, content));
      timers.start();
    });
  }

  function finished(file) {
    link.answered();
    if (!link.isWaiting()) ahead.answered();
    if (!pressed) return;
    if (file) download(file.name, file.content);
    if (link.isWaiting() || el.querySelector("[data-job]")) return;
    const keys = [...el.querySelectorAll("[data-action]")].map((node) => node.dataset.action);
    reveal(el, pressed, !keys.includes(pressed.key));
    if (el.querySelector("[data-to-top]")?.dataset.action === pressed.key && !el.querySelector(".es-alert")) toTop(el);
    pressed = null;
    fresh.tellOthers();
  }

  // The connection broke, so nothing that was sent will be answered.
  function reset() {
    pressed = null;
    ahead.forget();
    link.reset();
    timers.stop();
  }

  function close() {
    fresh.close();
    stopProjecting();
    link.close();
    timers.stop();
  }

  return { show, acknowledged: link.acknowledged, finished: (file) => whenFree(() => finished(file)), fit: () => refit(el), reset, close };
}
