/**
 * Lets `new Worker(url)` start a view's file. A browser takes a worker's script only from the page's own origin, and a
 * sandboxed frame has none, so the worker is started from a line of code that loads the file. It keeps the frame's
 * policy.
 *
 * Each worker runs this function again from its text, so it may use nothing else of this module.
 * @param {string} [workerUrl] in a worker, the file that it stands for
 */
export function allowWorkers(workerUrl) {
  const scope = /** @type {CabinetView.Value} */ (globalThis);
  /** @param {string | URL} url */
  const resolve = (url) => new URL(url, workerUrl ?? document.baseURI).href;

  if (workerUrl) {
    // Paths in a worker are relative to its file.
    const { fetch, importScripts } = scope;
    const { open } = scope.XMLHttpRequest.prototype;
    Object.defineProperty(scope, "location", { value: new URL(workerUrl) });
    scope.importScripts = (/** @type {string[]} */ ...urls) => importScripts(...urls.map(resolve));
    scope.fetch = (/** @type {string | Request} */ what, /** @type {RequestInit} */ options) =>
      fetch(what instanceof Request ? what : resolve(what), options);
    /** @param {string} method @param {string} url @param {unknown[]} rest */
    scope.XMLHttpRequest.prototype.open = function (method, url, ...rest) {
      open.call(this, method, resolve(url), ...rest);
    };
  }

  if (!scope.Worker) return;
  scope.Worker = class extends Worker {
    /** @param {string | URL} url @param {WorkerOptions} [options] */
    constructor(url, options) {
      const file = resolve(url);
      /** @param {string} code */
      const inline = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
      const quoted = JSON.stringify(file);
      const prepare = `(${allowWorkers})(${quoted});`;
      const start =
        options?.type === "module"
          ? `import ${JSON.stringify(inline(prepare))}; import ${quoted};`
          : `${prepare} importScripts(${quoted});`;
      super(/^https?:/.test(file) ? inline(start) : file, options);
    }
  };
}
