// Each library draws a green square on a canvas of its own, which is then read back.
import Phaser from "phaser";
import "pixi.js/unsafe-eval";
import { Application, Graphics } from "pixi.js";
import * as THREE from "three";

const SIZE = 120;

export default async function view() {
  globalThis.drew = [];

  function scene() {
    this.add.rectangle(SIZE / 2, SIZE / 2, SIZE, SIZE, 0x00ff00);
    this.game.events.once("postrender", () => check("phaser", this.game.canvas));
  }
  new Phaser.Game({ width: SIZE, height: SIZE, banner: false, audio: { noAudio: true }, scene: { create: scene } });

  const pixi = new Application();
  await pixi.init({ width: SIZE, height: SIZE, autoStart: false });
  pixi.stage.addChild(new Graphics().rect(0, 0, SIZE, SIZE).fill(0x00ff00));
  pixi.render();
  check("pixi", pixi.canvas);

  const three = new THREE.WebGLRenderer();
  three.setSize(SIZE, SIZE);
  const cube = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 0x00ff00 }));
  three.render(new THREE.Scene().add(cube.translateZ(-2)), new THREE.PerspectiveCamera());
  check("three", three.domElement);
  return [];
}

function check(library, canvas) {
  const copy = document.createElement("canvas").getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const [red, green] = copy.getImageData(SIZE / 2, SIZE / 2, 1, 1).data;
  if (red === 0 && green === 255) globalThis.drew.push(library);
}
