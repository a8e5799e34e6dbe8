// JupyterLab takes a letter for a command: "m" turns a cell into Markdown, and "x" cuts it out.
// On a lesson's passages and pictures it gets only the keys that edit nothing.
(() => {
  const OURS = ".escoba, .jp-RenderedHTMLCommon > [lang][dir]";
  const HARMLESS = /^(Escape|Arrow(Up|Down)|(Shift|Ctrl)\+Enter|Ctrl\+Key[FS])$/;
  const lessonCells = new WeakSet();
  let clickedOutput = null;

  function keystroke({ altKey, ctrlKey, metaKey, shiftKey, key, code }) {
    const held = [altKey && "Alt", (ctrlKey || metaKey) && "Ctrl", shiftKey && "Shift"];
    return [...held.filter(Boolean), key?.length === 1 ? code : key].join("+");
  }

  // A passage, or a cell with folded code. It stays one when a click has opened its source.
  function noteLessonCell(cell) {
    if (cell?.querySelector(".jp-InputPlaceholder, .jp-MarkdownOutput > [lang][dir]")) lessonCells.add(cell);
  }

  function isForReading(cell) {
    noteLessonCell(cell);
    return lessonCells.has(cell) || (cell.contains(clickedOutput) && clickedOutput.querySelector(OURS) !== null);
  }

  function guard(app, event) {
    const cell = event.target.closest?.(".jp-Notebook .jp-Cell");
    // Editors and live boards keep their own keys.
    if (!cell || event.target.closest(".cm-editor, .escoba-widget")) return;
    const pressed = keystroke(event);
    // After the last cell, Shift+Enter would add another.
    const wouldAdd = pressed === "Shift+Enter" && cell === app.shell.currentWidget?.content?.widgets?.at(-1).node;
    const isWithheld = isForReading(cell) && (wouldAdd || !HARMLESS.test(pressed));
    event.target.toggleAttribute("data-lm-suppress-shortcuts", isWithheld);
    if (isWithheld && wouldAdd) app.commands.execute("notebook:run-cell");
    if (pressed === "Escape") clickedOutput = null;
  }

  function noteClick({ target }) {
    noteLessonCell(target.closest?.(".jp-Cell"));
    clickedOutput = target.closest?.(".jp-Cell-outputWrapper") ?? null;
  }

  (window.escobaPlugins ??= []).push({
    id: "escoba:keys",
    autoStart: true,
    activate(app) {
      addEventListener("keydown", (event) => guard(app, event), true);
      addEventListener("pointerdown", noteClick, true);
    },
  });
})();
