// What an exchange is made of: each item is a code, an entity's ID, a detail, and whatever the code adds. The host's
// enum ExchangeCode has the same numbers, and says what each means.

export const SPAWN = 0;
export const DESPAWN = 1;
export const SET = 2;
export const REMOVE = 3;
export const SET_TEAM = 4;
export const SET_TARGET = 5;

export const EMIT = 6;
export const RECALL = 7;
export const MARK_OUT = 8;
export const END = 9;
export const ANSWER = 10;

export const ADD_PLAYER = 11;
export const SUCCEED = 12;
export const REMOVE_PLAYER = 13;
export const HOLD = 14;
export const RESET_INPUTS = 15;
export const COMMAND = 16;
export const TAKE_OVER = 17;
export const RELEASE = 18;

export const START = 19;
export const JOIN = 20;
export const DROP = 21;
export const REJOIN = 22;
export const LEAVE = 23;
export const PLAY = 24;
export const ASK_TURNS = 25;
export const ASK_SEERS = 26;
export const ASK_SCORES = 27;
