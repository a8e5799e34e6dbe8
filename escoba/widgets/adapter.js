// Follows screen.js in one module, and carries its messages over a Jupyter widget.
/* global mount */

// Jupyter takes keys as commands: "m" would turn the cell into Markdown. So a click on the board's
// background gives the board the focus, and whatever has the focus in it is closed to Jupyter.
function keepKeys(el, signal) {
  el.tabIndex = -1;
  el.style.outline = "none";
  const withhold = ({ target }) => el.contains(target) && target.setAttribute("data-lm-suppress-shortcuts", "true");
  addEventListener("keydown", withhold, { capture: true, signal });
}

function render({ model, el }) {
  const closing = new AbortController();
  keepKeys(el, closing.signal);
  const kernel = model.widget_manager.kernel;
  let ended = false;
  // A kernel that is culled says so itself, long before JupyterLab notices.
  const overhear = (_, message) => (ended ||= message.header.msg_type === "shutdown_reply");
  kernel?.iopubMessage.connect(overhear);
  // The widget's own element carries its `layout`, so the screen gets one inside it.
  const screen = mount(el.appendChild(document.createElement("div")), {
    send: (message, buffers) => model.send(message, undefined, buffers),
    isBusy: () => kernel?.status === "busy",
    isDown: () =>
      ended ||
      (kernel && (kernel.isDisposed || kernel.status === "dead" || kernel.connectionStatus !== "connected")),
  });
  const show = () => screen.show({ html: model.get("html"), art: model.get("art") });
  model.on("change:html", show);
  model.on("msg:custom", (message, [content] = []) => {
    if (message.art) screen.show(message);
    else if (message.heard) screen.acknowledged();
    else screen.finished(message.download && { name: message.download, content });
  });
  show();
  return () => {
    kernel?.iopubMessage.disconnect(overhear);
    closing.abort();
    screen.close();
  };
}

export default { render };
