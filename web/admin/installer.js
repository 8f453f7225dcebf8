/** Takes plugin files, dropped anywhere on the page or chosen, and shows how each one fares. */
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../client/problem.js";
import { action, notice } from "../ui/parts.js";
import { urlOf } from "../ui/request.js";
import { tags } from "../ui/tags.js";
import { noticeSignOut } from "./host.js";

const { b, div, input, p, progress } = tags;
const MEGABYTE = 1 << 20;

/** @param {{maxBytes: number}} props */
export function Installer({ maxBytes }) {
  const [hovering, setHovering] = useState(false);
  const [sending, setSending] = useState(/** @type {{name: string, part: number} | undefined} */ (undefined));
  const [results, setResults] = useState(/** @type {{installed: boolean, text: string}[]} */ ([]));
  const queue = useRef(Promise.resolve());
  const chooser = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** @param {File} file @param {boolean} isFolder */
  async function install(file, isFolder) {
    const { name } = file;
    try {
      if (isFolder) throw new Error("It is a folder. Zip it, or use cabinet plugin install.");
      if (file.size > maxBytes) throw new Error(`The file is over the limit of ${maxBytes / MEGABYTE} MB.`);
      setSending({ name, part: 0 });
      const { message } = await upload(file, (part) => setSending({ name, part })).catch(noticeSignOut);
      setResults((earlier) => [...earlier, { installed: true, text: `${message}.` }]);
    } catch (failure) {
      const text = `${name} was not installed. ${/** @type {Error} */ (failure).message}`;
      setResults((earlier) => [...earlier, { installed: false, text }]);
    } finally {
      setSending(undefined);
    }
  }

  /** One at a time. @param {FileList | null | undefined} files @param {boolean[]} areFolders */
  function take(files, areFolders = []) {
    if (!files?.length) return;
    setResults([]);
    for (const [i, file] of [...files].entries())
      queue.current = queue.current.then(() => install(file, areFolders[i]));
  }

  // On the whole window, since a near miss would make the browser open the file.
  useEffect(() => {
    const stop = new AbortController();
    /** @param {"dragover" | "dragleave" | "drop"} type @param {(data: DataTransfer) => void} handle */
    const on = (type, handle) => {
      /** @param {DragEvent} event */
      const listener = (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setHovering(type === "dragover");
        handle(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: stop.signal });
    };
    on("dragover", () => {});
    on("dragleave", () => {});
    on("drop", ({ files, items }) => {
      const entries = [...items].filter((item) => item.kind === "file").map((item) => item.webkitGetAsEntry());
      take(
        files,
        entries.map((entry) => entry?.isDirectory ?? false),
      );
    });
    return () => stop.abort();
  }, []);

  /** @param {{currentTarget: HTMLInputElement}} event */
  function chosen({ currentTarget }) {
    take(currentTarget.files);
    currentTarget.value = "";
  }

  const checking = sending?.part === 1;
  return [
    div(
      { class: hovering ? "drop hovering" : "drop" },
      sending
        ? [
            p({}, checking ? "Checking and trying " : "Sending ", b({}, sending.name)),
            progress({ key: checking, "aria-label": "Upload", ...(!checking && { value: sending.part }) }),
          ]
        : [
            p({}, b({}, "Drop a plugin's jar or zip here."), " Running matches finish on their own version."),
            action("Choose a file", () => chooser.current?.click(), "primary"),
          ],
      input({ type: "file", accept: ".jar,.zip", multiple: true, hidden: true, ref: chooser, onChange: chosen }),
    ),
    results.map(({ installed, text }) =>
      installed ? p({ class: "notice done", role: "status" }, text) : notice(text),
    ),
    p(
      { class: "dim caution" },
      "A jar runs as the host, so install only what you trust. A crash ends just its own match, but Java cannot stop " +
        "a thread that is stuck, limit a jar's memory, or keep it from calling System.exit.",
    ),
  ];
}

/**
 * With XMLHttpRequest, because fetch does not report an upload's progress.
 * @param {File} file @param {(part: number) => void} onProgress from 0 to 1
 * @returns {Promise<{message: string}>}
 */
function upload(file, onProgress) {
  return new Promise((resolve, reject) => {
    const form = new FormData();
    form.set("file", file);
    const request = new XMLHttpRequest();
    request.open("POST", urlOf("api/admin/plugins"));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () =>
      reject(new Problem(0, { detail: "the host cannot be reached, or the file cannot be read" }));
    request.onload = () => {
      if (request.status < 300 && request.response) resolve(request.response);
      else reject(new Problem(request.status, request.response ?? {}));
    };
    request.send(form);
  });
}
