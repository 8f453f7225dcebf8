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
export const SAY = 12;
export const WISH_TO_START = 13;
export const END = 14;
export const ANSWER = 15;

export const ADD_PLAYER = 16;
export const SUCCEED = 17;
export const REMOVE_PLAYER = 18;
export const HOLD = 19;
export const RESET_INPUTS = 20;
export const COMMAND = 21;
export const SCREEN_COMMAND = 22;
export const PLAN = 23;
export const TAKE_OVER = 24;
export const RELEASE = 25;

export const START = 26;
export const ARRIVE = 27;
export const WAIT = 28;
export const CHAT = 29;
export const JOIN = 30;
export const DROP = 31;
export const REJOIN = 32;
export const LEAVE = 33;
export const FINISH = 34;
export const PLAY = 35;
export const ASK_TURNS = 36;
export const ASK_SEERS = 37;
export const ASK_REFUSAL = 38;
export const ASK_SCORES = 39;
