// Shows the pages and boards that a Tab sends (see open_boards.py), and turns links into messages.

import { keepArt, mount, withArt } from "./screen.js";

const main = document.querySelector("main");
const asked = (part = "lesson") => new URLSearchParams(location.search).get(part) ?? "";

const LINKED = { analysis: "position", home: "homework" }; // by page: what a link may carry
const partOf = (name) => LINKED[name] ?? "step";
const LANGUAGE = "escoba language";

function kept(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // a browser may forbid storage
  }
}

function encoded(buffer) {
  const bytes = new Uint8Array(buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

export const decoded = ({ name, content }) => ({ name, content: Uint8Array.from(atob(content), (c) => c.charCodeAt(0)) });

// `send(message)` reaches the Tab. Gives the functions that the transport calls.
export function showLessons(send) {
  const boards = new Map();
  const places = new Map(); // how far down each page was read
  let shown = null;
  let linked = null; // a text in the address, until its board has it

  function setAddress(name, how = "replaceState", text = null) {
    const query = name ? `?lesson=${encodeURIComponent(name)}${text ? `&${partOf(name)}=${encodeURIComponent(text)}` : ""}` : "";
    history[how](null, "", (document.body.dataset.home ?? location.pathname) + query);
    for (const link of document.querySelectorAll("[data-language]")) link.search = query;
  }

  function showPage(page) {
    if (shown?.prefix === page.prefix && shown.html === page.html) return false;
    if (shown) places.set(shown.name, scrollY);
    for (const board of boards.values()) board.close();
    boards.clear();
    shown = page;
    document.title = page.title;
    document.body.classList.toggle("escoba-alone", page.alone);
    main.replaceChildren(withArt(page.html).content);
    showStep();
    for (const slot of main.querySelectorAll("[data-board]")) {
      const board = page.prefix + slot.dataset.board;
      const link = {
        send: (message, buffers) => send({ board, ...message, ...(buffers.length && { contents: buffers.map(encoded) }) }),
        isBusy: () => true, // the transport says when the connection is lost
      };
      boards.set(board, mount(slot, link));
    }
    return true;
  }

  // Shows the step that the address names, and gives it if it was not on show.
  function showStep() {
    const steps = [...main.querySelectorAll(".escoba-step")];
    const place = Math.min(Math.max(parseInt(asked("step")) || 1, 1), steps.length) - 1;
    if (!steps.length || steps[place].matches("[data-shown]")) return null;
    steps.forEach((step, at) => step.toggleAttribute("data-shown", at === place));
    main.querySelectorAll(".escoba-steps button").forEach((mark, at) => {
      mark.toggleAttribute("data-passed", at < place);
      mark.setAttribute("aria-current", at === place && "step");
    });
    return steps[place];
  }

  function followStep() {
    const step = showStep();
    if (!step) return;
    scrollTo(0, 0);
    for (const board of boards.values()) board.fit(); // a hidden one had no size to fit
    step.focus({ preventScroll: true });
  }

  function receive(update) {
    keepArt(update.art);
    if (update.sent) {
      setAddress(update.sent, asked() === update.sent ? "replaceState" : "pushState");
      places.delete(update.sent);
      open();
    }
    const turned = update.page && showPage(update.page);
    for (const [board, html] of Object.entries(update.boards ?? {})) boards.get(board)?.show({ html });
    if (turned) {
      scrollTo(0, shown.alone ? 0 : (places.get(shown.name) ?? 0));
      main.focus({ preventScroll: true });
    }
    if ([main, document.body].includes(document.activeElement)) main.querySelector(".es-full [data-focus]")?.focus({ preventScroll: true });
    boards.get(update.done)?.finished(update.download && decoded(update.download));
    followLink();
    const name = document.getElementById("escoba-name");
    if (name && "name" in update) name.textContent = update.name;
  }

  // A link gives a board's field its text. The address then follows a position, so that a reload keeps it.
  function followLink() {
    const part = asked() === shown?.name && LINKED[shown.name];
    const field = part && main.querySelector(`[data-action="${part}"]`);
    if (!field) return;
    if (!linked) return setAddress(shown.name, "replaceState", part === "position" && field.defaultValue);
    field.value = linked;
    linked = null;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function open() {
    setAddress(asked(), "replaceState", (linked = asked(partOf(asked()))));
    if (asked() === shown?.name) followStep();
    send({ open: asked() });
  }

  // Nothing that was sent will be answered.
  function reset() {
    for (const board of boards.values()) board.reset();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target])");
    const [, lesson, notebook] = link?.getAttribute("href").match(/^\?lesson=(.*)|^([\w%.~-]+)\.ipynb$/) ?? [];
    if (!lesson && !notebook) return;
    const name = decodeURIComponent(lesson ?? notebook);
    if (notebook) link.href = `?lesson=${notebook}`;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    places.delete(name);
    if (name === shown?.name) scrollTo(0, 0);
    setAddress(name, "pushState");
    open();
  });
  main.addEventListener("click", (event) => {
    const step = event.target.closest("[data-step]")?.dataset.step;
    if (!step || event.detail > 1) return; // half of a double click would skip a step
    setAddress(shown.name, "pushState", step);
    followStep();
  });
  // The language is the whole page's. A board's own switch changes it too, and it is remembered.
  const otherLanguage = (code) => document.querySelector(`[data-language][lang="${CSS.escape(code)}"]`);
  document.addEventListener(
    "click",
    (event) => {
      const chosen = event.target.closest('[data-language], [data-action^="lang:"]');
      if (!chosen || !otherLanguage(chosen.lang)) return;
      kept((storage) => storage.setItem(LANGUAGE, chosen.lang));
      if (chosen.matches("a")) return;
      event.stopPropagation();
      otherLanguage(chosen.lang).click();
    },
    true,
  );
  const remembered = location.pathname.includes(`/${document.documentElement.lang}`) ? null : otherLanguage(kept((storage) => storage.getItem(LANGUAGE)));
  history.scrollRestoration = "manual";
  addEventListener("popstate", open);
  setAddress(asked(), "replaceState", asked(partOf(asked())));
  if (remembered) location.replace(remembered.href);

  return { receive, open, reset };
}
