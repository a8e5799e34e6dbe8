// Carries a lesson page's messages over a WebSocket, and connects again whenever it breaks.

import { showLessons } from "./lesson_page.js";

const SILENCE_MS = 7000; // the room sends something every two seconds
const SEND_AGAIN = 4001; // the room wants the page loaded anew
const DISPLACED = 4002; // by newer tabs on this device
const CLOSED = 4003; // by the teacher

let socket, watchdog, retry;
let failures = 0;
let closed = false;

const send = (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const page = showLessons(send);
const closedNotice = document.getElementById("escoba-closed"); // only the room has these
const ownCode = document.getElementById("escoba-own-code");
ownCode?.querySelector("button").addEventListener("click", () => send({ noted: true }));

function connected(is) {
  document.getElementById("escoba-cut-off").hidden = is || closed;
  if (closedNotice) closedNotice.hidden = is || !closed;
  document.body.classList.toggle("escoba-cut-off", !is);
  page.reset();
  if (is) page.open();
}

function drop() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
}

function lost({ code } = {}) {
  drop();
  if (code === SEND_AGAIN) return location.reload();
  closed ||= code === CLOSED;
  connected(false);
  // At different moments, so that a whole class does not knock at once.
  if (code !== DISPLACED) retry = setTimeout(connect, Math.min(300 * 2 ** failures++, 2000) * (1 + Math.random() / 2));
}

function expectMore() {
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE_MS);
}

function connect() {
  drop();
  socket = new WebSocket(`ws://${location.host}${document.body.dataset.home}socket`);
  socket.onopen = () => connected(true);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    failures = 0;
    closed = false;
    expectMore();
    const update = JSON.parse(data);
    if ("code" in update) {
      ownCode.querySelector("b").textContent = update.code;
      ownCode.hidden = !update.code;
    }
    page.receive(update);
  };
  expectMore();
}

function wake() {
  if (!socket && !document.hidden) connect();
}

for (const name of ["online", "focus", "pageshow", "pointerdown"]) addEventListener(name, wake);
document.addEventListener("visibilitychange", wake);
connect();
