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
export const DISMISS = 10;
export const SET_CLOSED = 11;
export const END = 12;
export const ANSWER = 13;

export const ADD_PLAYER = 14;
export const SUCCEED = 15;
export const REMOVE_PLAYER = 16;
export const HOLD = 17;
export const RESET_INPUTS = 18;
export const COMMAND = 19;
export const TAKE_OVER = 20;
export const RELEASE = 21;

export const START = 22;
export const JOIN = 23;
export const DROP = 24;
export const REJOIN = 25;
export const LEAVE = 26;
export const FINISH = 27;
export const PLAY = 28;
export const ASK_TURNS = 29;
export const ASK_SEERS = 30;
export const ASK_REFUSAL = 31;
export const ASK_SCORES = 32;
