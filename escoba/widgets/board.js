// Shows the HTML that Python sends, and sends back the key of each control that is used.

const FIELDS = "input, select, textarea";
const FOCUSABLE = `button, a, summary, ${FIELDS}`;

const keyOf = (node) => node.dataset?.key ?? node.dataset?.action;

// Make `old` look like `fresh` but keep its nodes, so that focus and transitions survive.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const retyped = old.defaultValue !== fresh.defaultValue;
  const chosen = fresh.value;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (old.matches("select") || retyped) old.value = chosen;
}

function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((s) => s.nodeName === node.nodeName && keyOf(s) === keyOf(node));
    if (at < 0) return node;
    const [kept] = spare.splice(at, 1);
    morph(kept, node);
    return kept;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, at) => {
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

function download({ download: name }, [content]) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function render({ model, el }) {
  const timers = new Map();
  let asked = false; // only the view that was clicked saves a download

  function send(key, extra = {}, buffers = []) {
    asked = true;
    model.send({ key, ...extra }, undefined, buffers);
  }

  function startTimers() {
    const waits = [...el.querySelectorAll("[data-after]")].map((node) => node.dataset);
    for (const [key, id] of timers) {
      if (waits.some((wait) => wait.action === key)) continue;
      clearTimeout(id);
      timers.delete(key);
    }
    for (const { action, after } of waits) {
      if (!timers.has(action)) timers.set(action, setTimeout(send, Number(after), action));
    }
  }

  function show() {
    const page = document.createElement("template");
    page.innerHTML = model.get("html");
    for (const image of page.content.querySelectorAll("[data-art]")) {
      image.src = model.get("art")[image.dataset.art];
    }
    // Without this, JupyterLab takes the keys: "m" would turn the cell into Markdown.
    for (const control of page.content.querySelectorAll(FOCUSABLE)) {
      control.dataset.lmSuppressShortcuts = "true";
    }
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    morphChildren(el, page.content);
    if (focused && (!focused.isConnected || focused.disabled)) {
      const targets = ["button.es-card, input[inputmode]", "[data-focus]", ".es-body button"];
      const next = targets.map((target) => el.querySelector(target)).find(Boolean);
      next?.focus({ preventScroll: true });
    }
    if (asked) el.querySelector(".es-alert")?.scrollIntoView({ block: "nearest" });
    startTimers();
  }

  async function sendFiles(input) {
    const files = [...input.files];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    const fits = size <= Number(el.firstElementChild.dataset.uploadLimit);
    const buffers = fits ? await Promise.all(files.map((file) => file.arrayBuffer())) : [];
    if (files.length) send(input.dataset.action, { files: files.map((f) => f.name) }, buffers);
    input.value = "";
  }

  el.addEventListener("click", ({ target }) => {
    const control = target.closest("button[data-action]");
    if (control) send(control.dataset.action);
  });

  el.addEventListener("change", ({ target }) => {
    if (target.type === "file") sendFiles(target);
    else if (target.dataset.action) send(target.dataset.action, { value: target.value });
  });

  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === "Enter" && target.dataset.enter) {
      event.preventDefault();
      send(target.dataset.action, { value: target.value });
      send(target.dataset.enter);
    } else if (step && target.matches("button.es-card")) {
      event.preventDefault();
      const cards = [...el.querySelectorAll("button.es-card")];
      cards.at((cards.indexOf(target) + step) % cards.length).focus();
    }
  });

  function receive(message, buffers) {
    if (asked && message.download) download(message, buffers);
    asked = false;
  }

  function returned() {
    if (el.querySelector("[data-refreshing]")) model.send({});
  }

  const sight = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && returned());
  sight.observe(el);
  window.addEventListener("focus", returned);
  model.on("change:html", show);
  model.on("msg:custom", receive);
  show();
  return () => {
    sight.disconnect();
    window.removeEventListener("focus", returned);
    for (const id of timers.values()) clearTimeout(id);
  };
}

export default { render };
