// Stands in the page itself, in a JavaScript that every browser reads, to say if one is too old.
/* eslint no-var: off */
(function () {
  var modules = false;
  try {
    new Worker("data:,", {
      get type() {
        modules = true;
        throw new Error("only asked");
      },
    }).terminate();
  } catch (error) {
    void error;
  }
  window.escobaIsOld = !(modules && window.WebAssembly && window.DecompressionStream);

  // Shows one of the notices, or none.
  window.escobaTell = function (state, share) {
    var notice = document.getElementById("escoba-notice");
    var texts = notice.querySelectorAll("[data-state]");
    var bar = notice.querySelector("progress");
    var waiting = state === "loading" || state === "starting";
    for (var n = 0; n < texts.length; n++) texts[n].hidden = texts[n].getAttribute("data-state") !== state;
    notice.hidden = !state;
    notice.setAttribute("data-told", state || "");
    bar.hidden = !waiting;
    if (share) bar.value = share;
    else bar.removeAttribute("value");
  };

  // This page is of an older build, which the browser had kept. Gives whether it loads anew.
  window.escobaRenew = function () {
    try {
      if (Date.now() - sessionStorage.getItem("escoba renewed") < 30000) return false;
      sessionStorage.setItem("escoba renewed", Date.now());
    } catch (error) {
      return void error;
    }
    location.reload();
    return true;
  };

  function lacksScript(event) {
    if (event.target.tagName === "SCRIPT" && !window.escobaRenew()) window.escobaTell("failed");
  }

  addEventListener("error", lacksScript, true);
  addEventListener("DOMContentLoaded", function () {
    var lesson = /[?&]lesson=([^&]+)/.exec(location.search);
    var known = lesson && (" " + document.body.getAttribute("data-pages") + " ").indexOf(" " + lesson[1] + " ") >= 0;
    if (known && lesson[1] !== "quiz") document.getElementById("escoba-plain").href = lesson[1] + ".html";
    if (window.escobaIsOld) window.escobaTell("old");
  });
})();
