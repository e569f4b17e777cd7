// Where a mafia game stands. With play-flow.js and play.js, this mirrors _games/mafia/play, which is the authority.

/**
 * @typedef {object} Settings
 * @property {number} speech_seconds
 * @property {number} short_speech_seconds
 * @property {number} best_move_seconds
 * @property {number} free_seating_seconds
 * @property {number} check_seconds
 * @property {boolean} withdraw_nomination
 * @property {boolean} lift_three_of_nine
 * @property {boolean} first_killed_after_miss
 * @property {number} technical_fouls
 * @property {boolean} [leave_on_day_0] This and the next two are absent from a game that an earlier version stored.
 * @property {"blacks" | "colours" | "nothing"} [first_killed_names]
 * @property {number} [colours_named]
 */
/** @typedef {{day: number, at_night: boolean, kind: string, seats: number[], by: number[], text: string}} Happening */
/** @typedef {typeof START} State */

export const SEATS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
export const LAST_FOUL = 4;
const SMALL_TABLE = 4;

export const START = {
  phase: "deal",
  day: 0,
  roles: /** @type {string[]} */ ([]),
  left: /** @type {number[]} */ ([]),
  result: "",
  queue: /** @type {number[]} */ ([]),
  opener: 0,
  spoken: /** @type {number[]} */ ([]),
  nominees: /** @type {number[]} */ ([]),
  has_nominated: false,
  tied: /** @type {number[]} */ ([]),
  votes: /** @type {number[][]} */ ([]),
  is_morning: false,
  vote_cancelled: false,
  fouls: SEATS.map(() => 0),
  technical_fouls: SEATS.map(() => 0),
  silenced: /** @type {number[]} */ ([]),
  just_silenced: false,
  victim: /** @type {number | null} */ (null),
  first_killed: /** @type {number | null} */ (null),
  best_move: /** @type {number[]} */ ([]),
  named_red: /** @type {number[]} */ ([]),
  quiet_nights: 0,
  story: /** @type {Happening[]} */ ([]),
};

/** @type {(seats: number[], others: number[]) => number[]} */
export const except = (seats, others) => seats.filter((seat) => !others.includes(seat));

/** @type {(state: State) => number[]} */
export const living = (state) => except(SEATS, state.left);

/** @type {(state: State, seat: number) => "red" | "black"} */
export const team = (state, seat) => (["mafia", "don"].includes(state.roles[seat - 1]) ? "black" : "red");

/** @type {(state: State) => number[]} */
export const blacks = (state) => living(state).filter((seat) => team(state, seat) === "black");

/** @type {(state: State) => boolean} */
export const isCritical = (state) => living(state).length - blacks(state).length <= blacks(state).length + 2;

/** @type {(state: State) => boolean} */
export const isNight = (state) =>
  ["deal", "meeting", "free_seating", "shot", "don", "sheriff", "best_move"].includes(state.phase);

/** @type {(state: State, seat: number) => boolean} */
export const isLeaving = (state, seat) =>
  seat === state.victim || (state.phase === "last_word" && state.queue.includes(seat));

/** @type {(state: State) => string} */
export const turn = (state) => `${state.phase} ${state.day} ${state.queue[0]}`;

/** @param {State} state */
export function canCheck(state) {
  const checker = state.roles.indexOf(state.phase) + 1;
  return checker === state.victim || !state.left.includes(checker);
}

/**
 * How long the phase may take. Null where it is not timed.
 * @param {State} state
 * @param {Settings} settings
 * @returns {number | null}
 */
export function seconds(state, settings) {
  if (state.phase === "speech" && state.silenced.includes(state.queue[0]) && !state.just_silenced) {
    return living(state).length <= SMALL_TABLE ? settings.short_speech_seconds : 0;
  }
  const limits = {
    meeting: settings.speech_seconds,
    speech: settings.speech_seconds,
    last_word: settings.speech_seconds,
    don: settings.check_seconds,
    sheriff: settings.check_seconds,
    free_seating: settings.free_seating_seconds,
    split: settings.short_speech_seconds,
    best_move: settings.best_move_seconds,
  };
  return limits[/** @type {keyof typeof limits} */ (state.phase)] ?? null;
}
