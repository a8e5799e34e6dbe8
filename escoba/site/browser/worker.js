// Holds the screens of one tab, from lesson to lesson. The first message says how to start.

import { startPython } from "./python.js";

self.onmessage = ({ data: { lang, earlier } }) => {
  const starting = startPython({ lang, library: "core", packages: ["course"] }, (pyodide, folder) => {
    const gc = pyodide.pyimport("gc"); // imports leave no garbage, so looking for it only slows them
    gc.disable();
    const device = pyodide.pyimport("escoba.site.own_device").Device(`${folder}/pages/${lang}.json`, lang, earlier);
    gc.freeze();
    gc.enable();
    return device;
  });
  self.onmessage = async ({ data }) => {
    const device = await starting;
    try {
      postMessage({ update: device.serve(data) });
    } catch (error) {
      postMessage({ escoba: { state: "failed" } });
      throw error;
    }
  };
};
