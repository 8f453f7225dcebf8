/**
 * The URL of a view's file. A path is a file's name, in which "#", "?" and "%" are ordinary characters. What is a URL
 * already, as bundlers and `import.meta.url` give, stays as it is.
 * @param {string} path @param {string} viewUrl
 */
export function assetUrl(path, viewUrl) {
  if (/^(https?|data|blob):/.test(path)) return String(path);
  return new URL(path.split(/[/\\]/).map(encodeURIComponent).join("/"), viewUrl).href;
}
