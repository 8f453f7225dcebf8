/** @import { Update } from "./source.js" */

/** The share of each arrival's error that the estimates take on. */
const SMOOTHING = 0.05;
/** How much faster or slower than real time a hand may run to reach its goal. */
const SLEW = 0.15;
/** An error this large is not jitter, and a hand this far from its goal jumps. */
const JUMP_SECONDS = 0.3;
/** How long the hands run on when nothing arrives. */
const COAST_SECONDS = 0.5;
const MAX_LEAD_SECONDS = 1;
/** Input should come this many ticks early, so that the next packet can make up for a lost one. */
const MARGIN = 1;
const MAX_RAISE_TICKS = 4;
/** The ticks that one timing message covers. */
const REPORT_TICKS = 10;

/**
 * Turns uneven arrivals into two smooth hands, in host ticks. `past` trails the arrivals by enough to have a value
 * on each side of it. `present` leads them by enough that input stamped with it reaches the host in time.
 */
export class Clock {
  past = 0;
  present = 0;
  /** Ticks from the arrivals to `present`. */
  lead = 0;
  #tickRate;
  #speed = 1;
  #still = false;
  #newest = 0;
  /** The tick that an average packet arriving at `#at` would carry. */
  #arrival = 0;
  #jitter = 0;
  /** @type {number | undefined} */
  #at;
  /** Since when every arrival has been far too late. @type {number | undefined} */
  #lateSince;
  /** Timing messages before this tick still describe the previous lead. */
  #settledAt = 0;

  /** @param {number} tickRate */
  constructor(tickRate) {
    this.#tickRate = tickRate;
  }

  /** @param {Update} update @param {number} now in milliseconds */
  observe(update, now) {
    const restart = update.reset || this.#at === undefined;
    this.advance(now);
    this.#at = now;
    this.#newest = update.tick;
    this.#speed = update.speed ?? 1;
    if (restart) this.#restart(update);
    else if (this.#still) this.#arrival = update.tick;
    else this.#estimate(update.tick - this.#arrival, now);
    this.#still = update.still ?? false;
    // Part of a tick would be predicted with what is held now, and so would move.
    if (this.#still) this.present = Math.floor(this.present);
    else if (update.timing !== undefined && update.tick >= this.#settledAt) this.#steer(update.timing);
  }

  /** @param {number} now in milliseconds */
  advance(now) {
    if (this.#at === undefined || now < this.#at) return;
    const elapsed = this.ticksIn(now - this.#at);
    this.#at = now;
    if (this.#still) return;
    this.#arrival += elapsed;
    if (this.#speed === 0) {
      this.past = this.present = this.#arrival = this.#newest;
      return;
    }
    const limit = this.#newest + this.#ticks(COAST_SECONDS) + 1;
    const delay = 1 + 2 * this.#jitter;
    this.past = this.#chase(this.past, elapsed, this.#arrival - delay, limit);
    this.present = this.#chase(this.present, elapsed, this.#arrival + this.lead, limit + this.lead);
  }

  /** @param {number} ms */
  ticksIn(ms) {
    return this.#still ? 0 : (ms / 1000) * this.#tickRate * this.#speed;
  }

  /** @param {Update} update */
  #restart(update) {
    this.#arrival = update.tick;
    this.#jitter = 0;
    this.#lateSince = undefined;
    this.#setLead(this.#ticks((update.roundTripMs ?? 0) / 1000) + MARGIN + 1, 0);
    this.past = update.tick - 1;
    this.present = update.tick + this.lead;
  }

  /** @param {number} error how many ticks earlier than expected a packet came @param {number} now */
  #estimate(error, now) {
    const jump = this.#ticks(JUMP_SECONDS) + 1;
    // A burst after a stall in the network is late only for a moment. After a stall in the host, all that follows is.
    this.#lateSince = error < -jump ? (this.#lateSince ?? now) : undefined;
    if (error > jump || now - (this.#lateSince ?? now) > JUMP_SECONDS * 1000) {
      this.#arrival += error;
      this.#settledAt = this.#newest + this.lead + REPORT_TICKS;
    } else if (this.#lateSince === undefined) {
      this.#arrival += error * SMOOTHING;
      this.#jitter += (Math.abs(error) - this.#jitter) * SMOOTHING;
    }
  }

  /** Late input is worse than a long lead, so the lead rises at once and falls by halves. @param {number} margin */
  #steer(margin) {
    let change = 0;
    if (margin < MARGIN) change = Math.min(MAX_RAISE_TICKS, MARGIN - margin);
    else if (margin > MARGIN) change = (MARGIN + 0.5 - margin) / 2;
    if (change !== 0) this.#setLead(this.lead + change, Math.abs(change) / SLEW);
  }

  /** @param {number} lead @param {number} slewTicks how long `present` will take to get there */
  #setLead(lead, slewTicks) {
    this.lead = Math.max(1, Math.min(lead, this.#ticks(MAX_LEAD_SECONDS) + MARGIN + 1));
    this.#settledAt = this.#newest + slewTicks + this.lead + REPORT_TICKS;
  }

  /** @param {number} hand @param {number} elapsed @param {number} goal @param {number} limit */
  #chase(hand, elapsed, goal, limit) {
    const error = goal - (hand + elapsed);
    const jumps = Math.abs(error) > this.#ticks(JUMP_SECONDS) + MAX_RAISE_TICKS;
    const correction = jumps ? error : Math.sign(error) * Math.min(Math.abs(error), elapsed * SLEW);
    return Math.min(hand + elapsed + correction, Math.max(hand, limit));
  }

  /** @param {number} seconds */
  #ticks(seconds) {
    return seconds * this.#tickRate * Math.max(1, this.#speed);
  }
}
