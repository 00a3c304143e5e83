// This tab's part in a class, if it has one. It lasts through a reload.
import { host } from "../lib/host.js";
import { randomKey } from "../lib/ids.js";
import { Stored } from "../lib/storage.js";
import { stages } from "../page/stage.js";
import { Follower } from "./follower.js";
import { askForCode, invite } from "./invitation.js";
import { Leader } from "./leader.js";
import { showFarewell, showStrip } from "./strip.js";

/**
 * @typedef {(message: object) => void} Send it is dropped while the line is down
 * @typedef {{hello: () => object, hear: (message: any) => void, lost: () => void}} Ears
 * @typedef {(code: string, ears: Ears, signal: AbortSignal) => Send} Dial
 *
 * @typedef {object} Seat what the tab keeps
 * @property {string} code
 * @property {string} [secret] the presenter's, which goes to the server alone
 * @property {boolean} [admitted] whether the room has ever let it in
 * @property {string} [over] why the class has ended
 * @property {boolean} [wandering] a student has gone their own way
 * @property {any[][]} [tallies] kept here too, so that they outlast the room
 *
 * @typedef {object} Line what a leader or a follower has of the class
 * @property {Seat} seat
 * @property {(change: Partial<Seat>) => void} keep
 * @property {Send} send
 * @property {(text: string, ...buttons: import("./strip.js").Offer[]) => void} say
 * @property {() => void} leave
 * @property {AbortSignal} signal
 *
 * @typedef {{place: import("../page/stage.js").Place, round: number, guess: boolean,
 *   stage: "open" | "counted" | "revealed", vote?: any, right?: boolean, answered?: number}} Poll
 */

const LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"; // none that can be taken for another
const seats = new Stored("sessionStorage", "class");
const voters = new Stored("localStorage", "voter");
let life = new AbortController();
/** @type {Dial} */
let dial;

function voterKey() {
  if (!/^[0-9a-f]{32}$/.test(voters.read()?.key)) voters.write({ key: randomKey() });
  return voters.read().key;
}

function leave() {
  life.abort();
  life = new AbortController();
  seats.write({});
  showStrip(null);
}

function start() {
  const code = [...crypto.getRandomValues(new Uint32Array(5))].map((each) => LETTERS[each % LETTERS.length]).join("");
  sit({ code, secret: randomKey() });
}

/** @param {Seat} seat */
function sit(seat) {
  leave();
  const { signal } = life;
  /** @param {Partial<Seat>} change */
  const keep = (change) => seats.write(Object.assign(seat, change));
  keep({});
  if (seat.over) return showFarewell(seat, leave, () => host.classes.join());

  let connected = false;
  /** @type {Line} */
  const line = {
    seat,
    keep,
    leave,
    signal,
    send: (message) => connected && send(message),
    say: (text, ...offers) => showStrip(connected ? text : "Connecting to the class…", ...offers),
  };
  const role = seat.secret ? new Leader(line) : new Follower(line);
  const send = dial(
    seat.code,
    {
      hello: () => ({
        as: !seat.secret ? "student" : seat.admitted ? "presenter" : "starter",
        key: seat.secret ?? voterKey(),
      }),
      hear(message) {
        if (message.over) return message.over === "taken" ? start() : sit({ ...seat, over: message.over });
        connected = true;
        if (!seat.admitted && seat.secret) invite(seat.code);
        if (!seat.admitted) keep({ admitted: true });
        role.hear(message);
      },
      lost() {
        connected = false;
        role.lost();
      },
    },
    signal,
  );
  stages.addEventListener("change", () => role.staged(), { signal });
}

/** Offer classes on every page, and take up the one that the link or this tab names. @param {Dial} dialer */
export function offerClasses(dialer) {
  dial = dialer;
  /** @param {string} typed */
  const join = (typed) => {
    const [code, seat] = [typed.toUpperCase().replace(/[\s-]/g, "").slice(0, 20), seats.read()];
    const leading = seat?.secret && !seat.over; // a presenter who follows their own link must not lose the room
    sit(leading ? /** @type {Seat} */ (seat) : { code });
  };
  host.classes = { start, join: () => askForCode(join) };
  const [linked, seat] = [new URLSearchParams(location.search).get("class"), seats.read()];
  // A student who opens another link in this tab wants that page.
  const opened =
    /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0])?.type === "navigate";
  if (linked) join(linked);
  else if (typeof seat?.code === "string") sit(/** @type {Seat} */ ({ ...seat, ...(opened && { wandering: true }) }));
}
