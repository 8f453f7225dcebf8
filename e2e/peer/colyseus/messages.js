// What the server and its clients agree on.
export const ROOM_NAME = "breakout";
/** A message type. Its body is the paddle's x, as 16 bits, little-endian. */
export const PADDLE_INPUT = 0;
