/** A control for each thing that a browser allows only after a click. What came of it goes in the global `lab`. */
export function panel(sdk) {
  const lab = {};
  globalThis.lab = lab;
  const form = document.createElement("form");
  form.innerHTML = `<button id="submit">Submit</button>
    <button id="lock" type="button">Lock</button>
    <button id="fill" type="button">Fill</button>`;
  form.onsubmit = () => {
    lab.submitted = true;
  };
  form.elements.lock.onclick = () => sdk.screen.canvas.requestPointerLock();
  form.elements.fill.onclick = () => document.documentElement.requestFullscreen();
  return form;
}
