// What an exchange is made of: each item is a code, an entity's ID, a detail, and whatever the code adds. The host's
// enum ExchangeCode has the same numbers, and says what each means.

export const SPAWN = 0;
export const DESPAWN = 1;
export const SET = 2;
export const REMOVE = 3;
export const SET_TEAM = 4;
export const SET_TARGET = 5;
export const SAVE = 6;

export const EMIT = 7;
export const RECALL = 8;
export const MARK_OUT = 9;
export const END = 10;
export const ANSWER = 11;

export const ADD_PLAYER = 12;
export const SUCCEED = 13;
export const REMOVE_PLAYER = 14;
export const HOLD = 15;
export const RESET_INPUTS = 16;
export const COMMAND = 17;
export const TAKE_OVER = 18;
export const RELEASE = 19;

export const START = 20;
export const JOIN = 21;
export const DROP = 22;
export const REJOIN = 23;
export const LEAVE = 24;
export const FINISH = 25;
export const PLAY = 26;
export const ASK_TURNS = 27;
export const ASK_SEERS = 28;
export const ASK_SCORES = 29;
