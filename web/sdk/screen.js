/**
 * A canvas that fills the frame at the display's own resolution.
 * @implements {CabinetView.Screen}
 */
export class Screen {
  canvas = document.body.appendChild(document.createElement("canvas"));
  width = 0;
  height = 0;
  pixelRatio = 1;
  /** Made on first use, so that a view may ask the canvas for WebGL instead. @type {CanvasRenderingContext2D | null} */
  #context = null;

  constructor() {
    this.beginFrame();
  }

  get context() {
    if (!this.#context) {
      this.#context = this.canvas.getContext("2d");
      this.beginFrame();
    }
    if (!this.#context) throw new Error("the canvas already has a context that is not 2D");
    return this.#context;
  }

  beginFrame() {
    this.width = innerWidth;
    this.height = innerHeight;
    this.pixelRatio = devicePixelRatio;
    const width = Math.round(this.width * this.pixelRatio);
    const height = Math.round(this.height * this.pixelRatio);
    // Setting a canvas's size clears it, even when the size is the same.
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
    this.#context?.setTransform(this.pixelRatio, 0, 0, this.pixelRatio, 0, 0);
  }
}
