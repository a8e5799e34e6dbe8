// Turns clicks, keys and files into presses, and drops those that nobody meant.

const FIELDS = "input, select, textarea";
const TYPING_MS = 300;
const DOUBLE_TAP_MS = 400;

// The next sheet may be typed while this one is being saved. Those keys wait for their own field.
function typingAhead(el, press) {
  let sent = null; // the field's key and text, until the answer comes
  let queue = [];

  const fieldNow = () =>
    [...el.querySelectorAll("[data-ahead]")].find((each) => each.dataset.action === sent.key) ??
    el.querySelector("[data-onward]");

  function enter(field) {
    const value = field.value;
    field.value = "";
    if (sent) {
      queue.push(value);
      return;
    }
    sent = { key: field.dataset.action, value };
    press(sent.key, { value });
    press(field.dataset.enter);
  }

  function keepThrough(draw) {
    const typed = sent && fieldNow()?.value;
    draw();
    if (sent && fieldNow()) fieldNow().value = typed ?? "";
  }

  function answered() {
    if (!sent) return;
    const [field, saved, [next, ...later]] = [fieldNow(), sent, queue];
    forget();
    if (!field) return;
    const typed = field.value;
    if (field.dataset.action === saved.key) {
      field.value = saved.value; // it was refused, so what followed has no pupil
    } else if (next !== undefined) {
      field.value = next;
      enter(field);
      [field.value, queue] = [typed, later];
    } else if (typed) {
      field.sentValue = typed;
      press(field.dataset.action, { value: typed });
    }
  }

  function forget() {
    [sent, queue] = [null, []];
  }

  return { enter, keepThrough, answered, forget, isWaiting: () => sent !== null };
}

export function listenForPresses(el, press) {
  const ahead = typingAhead(el, press);
  let firstClick, lastEnter, typing;

  async function sendFiles(input) {
    const files = [...input.files];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    const fits = size <= Number(el.firstElementChild.dataset.uploadLimit);
    const buffers = fits ? await Promise.all(files.map((file) => file.arrayBuffer())) : [];
    if (files.length) press(input.dataset.action, { files: files.map((f) => f.name) }, buffers);
    input.value = "";
  }

  // The second click of a double click must not land on whatever took the first one's place.
  function isStray(event, key) {
    const { timeStamp, clientX: x, clientY: y, detail } = event;
    const near = firstClick && Math.hypot(x - firstClick.x, y - firstClick.y) < 20;
    const uncounted = "GestureEvent" in window && detail; // Safari does not count taps
    const second = detail > 1 || (uncounted && near && timeStamp - firstClick.timeStamp < DOUBLE_TAP_MS);
    if (second) return key !== firstClick?.key;
    firstClick = { key, timeStamp, x, y };
    return false;
  }

  // Enter, held down or pressed twice, must not press whatever took the focus meanwhile.
  function isStrayEnter({ key, target, timeStamp, repeat }) {
    const before = lastEnter;
    lastEnter = key === "Enter" ? { target, timeStamp } : null;
    const second = before && (before.target !== target || target.matches("[data-ahead]")) && timeStamp - before.timeStamp < DOUBLE_TAP_MS;
    return key === "Enter" && target.matches("button, [data-onward]") && (repeat || second);
  }

  el.addEventListener("click", (event) => {
    const key = event.target.closest("button[data-action]")?.dataset.action;
    if (!isStray(event, key) && key) press(key);
  });

  el.addEventListener("change", ({ target }) => {
    if (target.type === "file") sendFiles(target);
    else if (target.dataset.action && !ahead.isWaiting()) press(target.dataset.action, { value: target.value });
  });

  // A quiz can be closed while a number is still being typed. Marks show as they are typed.
  el.addEventListener("input", ({ target }) => {
    if (!target.matches("[inputmode], [data-live]") || !el.querySelector(".es-tabs")) return;
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (document.activeElement !== target || ahead.isWaiting()) return;
      target.sentValue = target.value;
      press(target.dataset.action, { value: target.value });
    }, TYPING_MS);
  });

  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (isStrayEnter(event)) {
      event.preventDefault();
    } else if (key === "Enter" && target.dataset.enter) {
      event.preventDefault();
      clearTimeout(typing); // or its press would take a refusal away
      if (target.matches("[data-ahead]")) {
        ahead.enter(target);
      } else {
        press(target.dataset.action, { value: target.value });
        press(target.dataset.enter);
      }
    } else if (step && target.matches("button.es-card")) {
      event.preventDefault();
      const cards = [...el.querySelectorAll("button.es-card")];
      cards[(cards.indexOf(target) + step + cards.length) % cards.length].focus();
    }
  });
  return ahead;
}

// Leaving a field sends its text. The answer must not move the button that is being clicked.
// Gives a function that does its argument now, or when that click has ended.
export function afterClicks(el) {
  let held = null;
  el.addEventListener("pointerdown", ({ target }) => {
    if (held || !target.closest("button") || !document.activeElement?.matches(FIELDS)) return;
    held = [];
    const waits = new AbortController();
    const release = () => {
      waits.abort();
      setTimeout(() => {
        const waited = held;
        held = null;
        for (const each of waited) each();
      });
    };
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release, { signal: waits.signal, capture: true });
  });
  return (work) => (held ? held.push(work) : work());
}
