// Keeps a lesson whole: offers the original of a damaged one, and lets two tabs save in peace.
// lesson_handler.py is the server's half.
(() => {
  const SETTLING_MS = 800;
  const watched = new WeakSet();

  const written = (cells) => cells.map((cell) => JSON.stringify([cell.cell_type, [cell.source].flat().join("")]));
  const writtenIn = (model) => written([...model.cells].map((cell) => ({ cell_type: cell.type, source: cell.sharedModel.getSource() })));
  const same = (one, other) => one.join() === other.join();

  async function ask(app, path, method = "GET") {
    const { ServerConnection } = await window.escobaModule("@jupyterlab/services");
    const settings = app.serviceManager.serverSettings;
    const address = `${settings.baseUrl}escoba/lesson/${path.split("/").map(encodeURIComponent).join("/")}`;
    const reply = await ServerConnection.makeRequest(address, { method }, settings);
    if (!reply.ok) throw await ServerConnection.ResponseError.create(reply);
    return reply.json();
  }

  function hideNotice() {
    document.getElementById("escoba-keeping")?.remove();
  }

  // The server words each notice. `presses` are what its buttons do, by their `data-press`.
  function showNotice(html, { copy, ...presses }) {
    hideNotice();
    document.body.insertAdjacentHTML("beforeend", html);
    const notice = document.getElementById("escoba-keeping");
    for (const each of notice.querySelectorAll("[data-copy]")) each.textContent = copy;
    for (const button of notice.querySelectorAll("[data-press]")) {
      button.onclick = () => {
        hideNotice();
        presses[button.dataset.press]?.();
      };
    }
  }

  // A lesson that could not be read stands empty, behind a dialog.
  async function reopen(app, panel, path) {
    const { Dialog } = await window.escobaModule("@jupyterlab/apputils");
    Dialog.tracker.forEach((dialog) => dialog.reject());
    panel.dispose();
    await new Promise((next) => setTimeout(next)); // until its document is gone too
    await app.commands.execute("docmanager:open", { path });
  }

  async function restore(app, panel, path, notices) {
    const { context } = panel;
    try {
      const isOpen = context.isReady && !context.isDisposed;
      if (isOpen && context.model.dirty) await context.save(); // so that the copy has it all
      const { copy, trouble } = await ask(app, path, "POST");
      if (trouble) return showNotice(trouble, {});
      if (isOpen) await context.revert();
      else await reopen(app, panel, path);
      showNotice(notices.restored, { copy });
    } catch (error) {
      showNotice(notices.failed, {});
      throw error;
    }
  }

  function offerOriginal(app, panel, path, { fixed, notices }) {
    const { context } = panel;
    const present = new Set(context.isReady ? writtenIn(context.model) : []);
    const changed = written(fixed).flatMap((cell, place) => (present.has(cell) ? [] : [place])).join();
    const key = `escoba keeps ${path}`;
    if (!changed || (context.isReady && localStorage.getItem(key) === changed)) {
      if (document.querySelector("#escoba-keeping [data-press=restore]")) hideNotice();
      return;
    }
    showNotice(notices.offer, {
      restore: () => restore(app, panel, path, notices),
      keep: () => localStorage.setItem(key, changed),
    });
  }

  // Running a lesson changes its file, so JupyterLab sees a conflict where nobody has edited.
  function shareFile(app, context) {
    const { contents } = app.serviceManager;
    const [save, revert] = [context._maybeSave.bind(context), context.revert.bind(context)];
    let known = writtenIn(context.model); // as this tab last read or wrote it

    context._maybeSave = async (options) => {
      const saved = await save(options);
      known = written(options.content.cells);
      return saved;
    };
    context.revert = async () => {
      await revert();
      known = writtenIn(context.model);
    };
    context._raiseConflict = async (_, options) => {
      const { path } = context;
      const ours = written(options.content.cells);
      const theirs = await contents.get(path).then(({ content }) => written(content.cells), () => []);
      if (!same(theirs, known) && !same(theirs, ours)) {
        if (same(ours, known)) return context.contentsModel; // only the other tab has an edit, and it stays
        const { name } = await contents.copy(path, path.replace(/\/?[^/]*$/, ""));
        ask(app, path).then(({ notices }) => showNotice(notices.both, { copy: name }));
      }
      await contents.save(path, options);
      return contents.get(path, { content: false, hash: true });
    };
  }

  async function watch(app, panel) {
    hideNotice();
    const context = panel?.context;
    if (!context?.model.cells) return;
    const { path } = context;
    const isNew = !watched.has(context);
    watched.add(context);
    if (isNew) context.ready.then(() => shareFile(app, context));
    const lesson = await ask(app, path);
    if (!lesson.fixed.length) return;
    if (lesson.unreadable) return offerOriginal(app, panel, path, lesson);
    await context.ready;
    const check = () => app.shell.currentWidget === panel && context.path === path && offerOriginal(app, panel, path, lesson);
    let timer;
    check();
    if (!isNew) return;
    context.model.contentChanged.connect(() => {
      clearTimeout(timer);
      timer = setTimeout(check, SETTLING_MS);
    });
  }

  (window.escobaPlugins ??= []).push({
    id: "escoba:keeping",
    autoStart: true,
    activate(app) {
      // An unreadable lesson closes by itself, and its offer must stay.
      app.shell.currentChanged?.connect((_, { newValue }) => newValue?.context && watch(app, newValue));
    },
  });
})();
