// The boards as an ordinary Colyseus room. It listens on a free loopback port, which it sends to its parent.
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Board, COLUMNS, HIT_POINTS, PLAYERS, ROSTER_EVERY_TICKS, ROWS, TICK_RATE, WIDTH } from "../script/board.js";
import { PADDLE_INPUT, ROOM_NAME } from "./messages.js";

const BoardState = schema(
  { ballX: t.uint16(), ballY: t.uint16(), paddleX: t.uint16(), bricks: t.array("uint8") },
  "BoardState",
);
const RosterEntry = schema({ lives: t.uint8(), bricksLeft: t.uint8(), target: t.uint8() }, "RosterEntry");
const MatchState = schema({ boards: t.map(BoardState).view(), roster: t.array(RosterEntry) }, "MatchState");

/** Touches the change-tracked schema only to publish. */
class Seat {
  state = new BoardState();
  entry = new RosterEntry();
  occupied = false;

  constructor(number) {
    const { bricks } = this.state;
    this.target = (number + 1) % PLAYERS;
    this.board = new Board(number, {
      filled() {
        for (let brick = 0; brick < COLUMNS * ROWS; brick++) bricks[brick] = HIT_POINTS;
      },
      hit(brick, hitPoints) {
        bricks[brick] = hitPoints;
      },
    });
    this.publishBoard();
    this.publishEntry();
  }

  publishBoard() {
    this.state.ballX = this.board.x | 0;
    this.state.ballY = this.board.y | 0;
    this.state.paddleX = this.board.paddleX;
  }

  publishEntry() {
    this.entry.lives = this.board.lives;
    this.entry.bricksLeft = this.board.bricksLeft;
    this.entry.target = this.target;
  }
}

class BreakoutRoom extends Room {
  maxClients = PLAYERS;
  state = new MatchState();
  #seats = Array.from({ length: PLAYERS }, (_, number) => new Seat(number));
  #ticks = 0;

  onCreate() {
    this.#seats.forEach((seat, number) => {
      this.state.boards.set(String(number), seat.state);
      this.state.roster.push(seat.entry);
    });
    this.onMessageBytes(PADDLE_INPUT, (client, bytes) => {
      client.userData.board.paddleX = Math.min(bytes[0] | (bytes[1] << 8), WIDTH - 1);
    });
    this.setTimestep(() => this.#tick(), 1000 / TICK_RATE);
    this.patchRate = null; // the tick sends the patch, so one patch is exactly one tick
  }

  onJoin(client) {
    const seat = this.#seats.find((candidate) => !candidate.occupied);
    seat.occupied = true;
    client.userData = seat;
    client.view = new StateView();
    client.view.add(seat.state);
    client.view.add(this.#seats[seat.target].state);
  }

  onLeave(client) {
    client.userData.occupied = false;
  }

  #tick() {
    const rosterDue = ++this.#ticks % ROSTER_EVERY_TICKS === 0;
    for (const seat of this.#seats) {
      seat.board.tick();
      seat.publishBoard();
      if (rosterDue) seat.publishEntry();
    }
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define(ROOM_NAME, BreakoutRoom);
await server.listen(0, "127.0.0.1");
process.send({ port: transport.server.address().port });
