// The twin of ../colyseus/server.js: the same boards, and the same fields sent as often to the same players.
import { Grid, grid, HIGH, LOW, range, TARGETERS } from "cabinet";
import {
  Board,
  COLUMNS,
  HEIGHT,
  HIT_POINTS,
  LIVES,
  PLAYERS,
  ROSTER_EVERY_TICKS,
  ROWS,
  TICK_RATE,
  WIDTH,
} from "./board.js";

const FULL_WALL = Grid.of(COLUMNS, ROWS, () => HIT_POINTS);

const wallOf = (player) => ({
  filled() {
    player.bricks = FULL_WALL;
  },
  hit(brick, hitPoints) {
    player.bricks = player.bricks.with(brick % COLUMNS, Math.floor(brick / COLUMNS), hitPoints);
  },
});

export default function define(rules) {
  const seats = [];

  rules.named("twin", "Twin").players(1, PLAYERS).ticksPerSecond(TICK_RATE);
  rules.accepts("paddle", range(0, WIDTH - 1), WIDTH / 2);
  rules.components({
    board: { ballX: range(0, WIDTH), ballY: range(0, HEIGHT), paddleX: range(0, WIDTH) },
    bricks: grid(COLUMNS, ROWS, HIT_POINTS),
    entry: { lives: range(0, LIVES), bricksLeft: range(0, COLUMNS * ROWS), target: range(0, PLAYERS) },
  });

  rules.onStart(({ players }) => {
    players.forEach((player, seat) => {
      const target = (seat + 1) % players.length;
      player.target = players[target];
      seats.push({ player, target, board: new Board(seat, wallOf(player)) });
    });
  });

  function play() {
    for (const { player, board } of seats) {
      if (!player.exists) continue;
      board.paddleX = player.input.paddle;
      board.tick();
      player.board = { ballX: board.x | 0, ballY: board.y | 0, paddleX: board.paddleX };
    }
  }

  function roster(world) {
    if (world.tick % ROSTER_EVERY_TICKS !== 0) return;
    for (const { player, target, board } of seats) {
      if (player.exists) player.entry = { lives: board.lives, bricksLeft: board.bricksLeft, target };
    }
  }

  rules.system("play", play).sends(HIGH, "board", "bricks").to(TARGETERS);
  rules.system("roster", roster).sends(LOW, "entry");
}
