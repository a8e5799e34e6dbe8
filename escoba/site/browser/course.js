// Carries a lesson page's messages to Python in a worker. Until that runs, pages are stills.
/* global escobaIsOld, escobaRenew, escobaTell */

import { install, offerImport, takeNewBuild, watchStorage } from "./keeping.js";
import { decoded, showLessons } from "./lesson_page.js";
import { openedFile } from "./notebooks.js";
import { download } from "./screen.js";

const { lang } = document.documentElement;
const PAGES = document.body.dataset.pages.split(" ").map(decodeURIComponent);
const IMPORT = '[data-action="import"]';
const EXPORT = '[data-action="export"]';
let worker;
let state = "loading";
let wanted, allArt, isImporting, isExporting;

const read = async (name) => (await fetch(new URL(name, import.meta.url))).json();
const nameOf = (asked) => (PAGES.includes(asked) ? asked : asked ? "contents" : PAGES[0]);

async function showStill(name) {
  try {
    const [update, art] = await Promise.all([read(`${lang}/${encodeURIComponent(name)}.json`), (allArt ??= read("art.json"))]);
    start();
    await new Promise((next) => setTimeout(next)); // a worker starts only when this thread is free
    if (state !== "ready" && name === wanted) page.receive({ ...update, art });
  } catch {
    allArt = null;
    // Python has the page too.
  }
}

function send(message) {
  if ("open" in message) {
    // Between two lessons, nobody is in the middle of a question.
    if (nameOf(message.open) !== wanted && takeNewBuild()) return;
    message.open = wanted = nameOf(message.open);
  }
  if (state === "ready") worker.postMessage(JSON.stringify(message));
  else if ("open" in message) showStill(wanted).then(start);
}

function showImport() {
  isImporting = true;
  history.pushState(null, "", "?lesson=practice");
  page.open();
}

function askName() {
  isExporting = true;
  history.pushState(null, "", "?lesson=home");
  page.open();
}

function receive({ data }) {
  if (data.update) {
    const update = JSON.parse(data.update);
    page.receive(update);
    if (update.save) download(...Object.values(decoded(update.save)));
    if (isExporting && document.querySelector(EXPORT)) {
      document.querySelector(EXPORT).click();
      isExporting = false;
    }
    if (update.unnamed) askName();
    if (update.worked) watchStorage(() => send({ export: true }));
    offerImport(!update.worked, showImport);
    if (isImporting && document.querySelector(IMPORT)) {
      document.querySelector(IMPORT).closest("details")?.setAttribute("open", "");
      document.querySelector(IMPORT).parentElement.scrollIntoView({ block: "center" });
      isImporting = false;
    }
    if (!("live" in document.body.dataset)) {
      escobaTell(null);
      install(); // only now, or it would hold up the first cards
    }
    document.body.dataset.live = "";
  } else if (!["failed", "old"].includes(state)) {
    ({ state } = data.escoba);
    if (state !== "ready") return escobaTell(state, data.escoba.share);
    page.open();
  }
}

// Only after the text has come, which would otherwise wait behind the download.
function start() {
  if (worker || escobaIsOld) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = receive;
  worker.onerror = () => state === "ready" || receive({ data: { escoba: { state: "failed" } } });
  worker.postMessage({ lang, earlier: JSON.stringify(openedFile()) });
}

// A browser may keep this page long after the site has been built anew.
async function checkEdition() {
  const response = await fetch(new URL("../edition.txt", import.meta.url), { cache: "no-cache" });
  if (response.ok && !import.meta.url.includes(await response.text())) escobaRenew();
}

// The address of a file that was opened. One that is no quiz is a notebook.
if (new URLSearchParams(location.search).has("file")) {
  if (!openedFile() || JSON.stringify(openedFile()).includes("take_quiz(")) history.replaceState(null, "", "?lesson=quiz");
  else location.replace("notebook/index.html?file");
}
const page = showLessons(send);
page.open();
if (!navigator.serviceWorker?.controller) checkEdition().catch(() => {});
