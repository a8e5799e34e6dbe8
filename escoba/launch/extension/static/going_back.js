// JupyterLab adds an address to the history for each lesson, but does not follow Back or Forward.
(() => {
  const DOCUMENT = /\/(?:lab|doc)(?:\/workspaces\/[^/]+)?\/tree\/(.+)/;
  const push = history.pushState.bind(history);
  let isSettled = false;

  // It also repeats an address, which would cost a press of Back and forget all that lay ahead.
  history.pushState = (state, title, address) => {
    const isNew = isSettled && new URL(address, location.href).pathname !== location.pathname;
    if (isNew) push(state, title, address);
    else history.replaceState(state, title, address);
  };

  async function follow(app) {
    const [, encoded] = location.pathname.match(DOCUMENT) ?? [];
    if (!encoded) return;
    const path = decodeURIComponent(encoded);
    const found = await app.serviceManager.contents.get(path, { content: false }).catch(() => null);
    if (found && found.type !== "directory") await app.commands.execute("docmanager:open", { path });
  }

  (window.escobaPlugins ??= []).push({
    id: "escoba:going-back",
    autoStart: true,
    activate(app) {
      addEventListener("popstate", () => follow(app));
      for (const name of ["pointerdown", "keydown", "click"]) addEventListener(name, () => (isSettled = true), true);
    },
  });
})();
