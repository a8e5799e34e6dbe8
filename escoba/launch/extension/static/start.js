// The command behind the Start button. Lab's own "Run All Cells" jumps to the end of the
// lesson, and does nothing while the kernel is starting.
// This is a prebuilt extension written by hand: a container with `init` and `get`. The other scripts
// of this folder stand before it in one file, and add their plugins to `escobaPlugins`.
(() => {
  const DRAWING_MS = 1500; // a widget draws itself a little after its cell ends
  const PHONE_PX = 600; // a narrower window loses Lab's side bars
  const running = new WeakSet();
  let shared;

  async function labModule(name) {
    const versions = Object.values(shared[name]);
    const factory = await (versions.find((each) => each.loaded) ?? versions[0]).get();
    return factory();
  }

  async function wakeKernel(context) {
    await context.ready;
    await context.sessionManager.refreshRunning(); // or a kernel that was just culled looks alive
    if (!context.session?.kernel) await context.changeKernel({ name: "python3" });
    else if (context.session.kernel.status === "dead") await context.restartKernel();
    await context.session.kernel.info;
  }

  async function runLesson(panel) {
    const { CodeCell } = await labModule("@jupyterlab/cells");
    await panel.context.ready;
    const cells = [...panel.content.widgets];
    panel.content.mode = "command";
    for (const cell of cells) if (cell.model.type === "markdown") cell.rendered = true;
    await wakeKernel(panel.sessionContext);
    for (const cell of cells) {
      if (cell.isDisposed || cell.model.type !== "code") continue;
      // Hold the picture's room, so that the page does not jump under the reader.
      const { style, offsetHeight } = cell.node;
      style.minHeight = `${offsetHeight}px`;
      try {
        await CodeCell.execute(cell, panel.sessionContext);
      } finally {
        setTimeout(() => style.removeProperty("min-height"), DRAWING_MS);
      }
    }
  }

  async function start(panel) {
    if (!panel?.sessionContext || running.has(panel)) return;
    running.add(panel);
    panel.node.dataset.escoba = "starting";
    try {
      await runLesson(panel);
      panel.node.dataset.escoba = "started";
    } catch (error) {
      delete panel.node.dataset.escoba;
      throw error;
    } finally {
      running.delete(panel);
    }
  }

  // Lab follows the links in passages itself, but a link in a widget would reload the page.
  function followLesson(app, event) {
    const link = event.target.closest?.("a[data-lesson]");
    const here = app.shell.currentWidget?.context?.path;
    if (!link || !here) return;
    event.preventDefault();
    const path = here.replace(/[^/]*$/, () => decodeURIComponent(link.getAttribute("href")));
    app.commands.execute("docmanager:open", { path });
  }

  function makeRoom({ shell }) {
    shell.collapseLeft();
    if (innerWidth >= PHONE_PX) return;
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible?.(side)) shell.toggleSideTabBarVisibility(side);
    }
  }

  const plugin = {
    id: "escoba:start",
    autoStart: true,
    activate(app) {
      app.commands.addCommand("escoba:start", { execute: () => start(app.shell.currentWidget) });
      document.addEventListener("click", (event) => followLesson(app, event));
      app.restored.then(() => makeRoom(app));
    },
  };

  window.escobaModule = labModule;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.escoba = {
    init(scope) {
      shared = scope;
    },
    get: async () => () => ({ __esModule: true, default: [plugin, ...window.escobaPlugins] }),
  };
})();
