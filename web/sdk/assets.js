/**
 * The URL of a view's file. A path is a file's name, in which "#", "?" and "%" are ordinary characters. What is a URL
 * already, as bundlers and `import.meta.url` give, stays as it is.
 * @param {string} path @param {string} viewUrl
 */
export function assetUrl(path, viewUrl) {
  if (/^(https?|data|blob):/.test(path)) return String(path);
  return new URL(path.split(/[/\\]/).map(encodeURIComponent).join("/"), viewUrl).href;
}

const RETRY_AFTER_MS = 300;

/**
 * Loads a file, and once more if that fails: a view may ask for it in the middle of a match.
 * @template T @param {() => Promise<T>} load
 */
export function withRetry(load) {
  return load().catch(() => new Promise((wake) => setTimeout(wake, RETRY_AFTER_MS)).then(load));
}
