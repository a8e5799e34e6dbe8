// What anywidget and JupyterLab take for granted. It must run before the first widget.
(() => {
  // Firefox before 124, and Safari before 17.4.
  AbortSignal.any ??= (signals) => {
    const joint = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) joint.abort(signal.reason);
      signal.addEventListener("abort", () => joint.abort(signal.reason), { signal: joint.signal });
    }
    return joint.signal;
  };

  URL.canParse ??= (...parts) => {
    try {
      return Boolean(new URL(...parts));
    } catch {
      return false;
    }
  };

  // anywidget 0.11 gives a widget's module two seconds, and then drops its updates for good.
  // It has no setting for that, so a wait of just that length is made longer.
  const ANYWIDGET_MS = 2000;
  const PATIENT_MS = 300000;
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (wait) => timeout(wait === ANYWIDGET_MS ? PATIENT_MS : wait);
})();
