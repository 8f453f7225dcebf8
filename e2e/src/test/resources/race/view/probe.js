/** Notes all that crosses its port, so that a test can search it for secrets, and can send on that port by hand. */
export default async function view(sdk) {
  const { postMessage } = MessagePort.prototype;
  const probe = { heard: [], presses: 0, picture: await sdk.image("dot.svg") };
  globalThis.probe = probe;
  MessagePort.prototype.postMessage = function (message) {
    if (!probe.port) this.addEventListener("message", ({ data }) => probe.heard.push(JSON.stringify(data)));
    probe.port = this;
    postMessage.call(this, message);
  };
  document.body.append(document.createElement("button"));
  return [
    () => {
      const { fault } = probe;
      probe.fault = undefined;
      if (fault) throw new Error(fault);
      probe.presses += sdk.pointer.presses.length;
      sdk.hold("wave", sdk.keys.down("ArrowUp"));
      sdk.screen.context.drawImage(probe.picture, 0, 0);
    },
  ];
}
