const SIZE = 600;
const RADIUS = 15;
const MARGIN = 40;

/** Runs in each player's browser. It returns the systems to run on every frame. */
export default function view(sdk: CabinetView.Sdk): CabinetView.System[] {
  const { screen, keys, pointer } = sdk;
  const { context } = screen;

  /** Where the field is on the screen. */
  function layout() {
    const scale = Math.min(screen.width, screen.height) / (SIZE + 2 * MARGIN);
    return { scale, left: (screen.width - SIZE * scale) / 2, top: (screen.height - SIZE * scale) / 2 };
  }

  function steer(world: CabinetView.World) {
    const { scale, left, top } = layout();
    const at = world.me?.shown("at");
    const toward = (gap: number) => (Math.abs(gap) < RADIUS ? 0 : Math.sign(gap));
    let x = Number(keys.down("ArrowRight", "KeyD")) - Number(keys.down("ArrowLeft", "KeyA"));
    let y = Number(keys.down("ArrowDown", "KeyS")) - Number(keys.down("ArrowUp", "KeyW"));
    if (pointer.down && at)
      [x, y] = [toward((pointer.x - left) / scale - at.x), toward((pointer.y - top) / scale - at.y)];
    sdk.hold("steer", { x, y });
  }

  function draw(world: CabinetView.World) {
    const { scale, left, top } = layout();
    context.clearRect(0, 0, screen.width, screen.height);
    context.save();
    context.translate(left, top);
    context.scale(scale, scale);
    context.fillStyle = "#221a42";
    context.fillRect(-RADIUS, -RADIUS, SIZE + 2 * RADIUS, SIZE + 2 * RADIUS);
    context.font = "18px system-ui, sans-serif";
    context.textAlign = "center";
    for (const player of world.with("at")) {
      const { x, y } = player.shown("at");
      context.fillStyle = player.id === world.get("it") ? "#ff5d73" : player === world.me ? "#ffd23f" : "#6cb8ff";
      context.beginPath();
      context.arc(x, y, RADIUS, 0, 2 * Math.PI);
      context.fill();
      const name = player === world.me ? "You" : player.get("player")?.name;
      context.fillText(`${name}: ${player.get("score") ?? 0}`, x, y - RADIUS - 6);
    }
    context.restore();
  }

  return [steer, sdk.interpolate("at"), draw];
}
