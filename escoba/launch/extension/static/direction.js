// A user's own Markdown names no direction. Each of its blocks gets that of most of its letters.
(() => {
  const BLOCKS = ".jp-RenderedMarkdown > :is(p, h1, h2, h3, h4, h5, h6, ul, ol, blockquote, table, details):not([dir])";
  const count = (text, letters) => text.match(letters)?.length ?? 0;

  function direct(block) {
    const prose = block.cloneNode(true);
    for (const each of prose.querySelectorAll("code, mjx-container")) each.remove();
    const text = prose.textContent.replace(/\$[^$]*\$/g, "");
    const rightToLeft = count(text, /[\p{sc=Arabic}\p{sc=Hebrew}]/gu) > count(text, /\p{sc=Latin}/gu);
    block.dir = rightToLeft ? "rtl" : "ltr";
  }

  function directNew(changes) {
    for (const { target } of changes) {
      if (target.matches?.(".jp-RenderedMarkdown")) target.querySelectorAll(BLOCKS).forEach(direct);
    }
    for (const added of changes.flatMap((change) => [...change.addedNodes])) {
      added.querySelectorAll?.(BLOCKS).forEach(direct);
    }
  }

  (window.escobaPlugins ??= []).push({
    id: "escoba:direction",
    autoStart: true,
    activate() {
      new MutationObserver(directNew).observe(document.body, { childList: true, subtree: true });
    },
  });
})();
