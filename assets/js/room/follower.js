// A student's side of a class: it shows what the presenter shows, until the student goes their own way, and it votes.
import { address, currentView, pathOf, toQuery } from "../lib/addresses.js";
import { fill, paced } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { stages } from "../page/stage.js";
import { samePlace } from "./places.js";

/** @typedef {import("../controls/values.js").Values} Values */

const READ = 8; // frames between the receipts by which the server keeps to this phone's pace
const MOVING = 1000; // ms between the guesses that are sent while a control is still moving
const VOTING = 66; // ms between any two votes

export class Follower {
  /** @param {import("./membership.js").Line} line */
  constructor(line) {
    this.line = line;
    /** @type {{place: ?import("../page/stage.js").Place, changes?: import("../lib/host.js").State, told?: boolean}} */
    this.showing = { place: null };
    /** Of the presenter's frame. @type {Record<string, any>} */
    this.parts = {};
    /** @type {{attended: boolean, poll: ?import("./membership.js").Poll}} */
    this.status = { attended: true, poll: null };
    /** An answer that the room has not yet confirmed. @type {any} */
    this.unconfirmed = null;
    /** The round for which the question on screen has been cleared. */
    this.round = 0;
    /** Whether we are moving the page ourselves. */
    this.steering = false;
    /** @type {?import("../page/stage.js").Stage} */
    this.stage = null;
    /** Those that are listened to. @type {?Values} */
    this.values = null;
    /** The same, while they hold the student's guess. @type {?Values} */
    this.guess = null;
    this.listening = new AbortController();
    this.frames = 0;
    this.post = paced(
      () =>
        this.poll &&
        this.unconfirmed !== null &&
        line.send({ do: "vote", round: this.poll.round, answer: this.unconfirmed }),
      VOTING,
    );

    const { signal } = line;
    window.addEventListener("popstate", () => this.wander(), { signal });
    /** @param {Event & {detail?: any}} event */
    const onanswer = (event) => {
      if (this.voting || this.waiting) event.preventDefault();
      if (this.voting && event.detail !== null) this.vote(event.detail);
    };
    /** @param {Event & {detail?: any}} event */
    const oncommand = (event) =>
      (this.voting || (["answer", "question"].includes(event.detail) && this.following)) && event.preventDefault();
    stages.addEventListener("answering", onanswer, { signal });
    stages.addEventListener("command", oncommand, { signal });
    signal.addEventListener("abort", () => {
      Object.assign(this, { showing: { place: null }, status: { poll: null } });
      this.follow();
      this.listening.abort();
    });
  }

  /** If it is about what is on screen. */
  get poll() {
    const { poll } = this.status;
    return poll && samePlace(poll.place, stages.current?.place()) ? poll : null;
  }

  /** @returns {any} this round's, or null */
  get answer() {
    return this.poll ? (this.unconfirmed ?? this.poll.vote) : null;
  }

  /** Whether the answer is still a secret. */
  get voting() {
    return Boolean(this.poll) && this.poll.stage !== "revealed";
  }

  get following() {
    return Boolean(this.showing.place) && !this.line.seat.wandering;
  }

  /** Whether the presenter has a question on screen, and has neither opened it nor answered it. */
  get waiting() {
    const { told, changes } = this.showing;
    return this.following && !this.poll && Boolean(stages.current?.asked()?.told) && !told && !changes.answer;
  }

  /** @param {any} message */
  hear({ showing, parts, status }) {
    if (showing) {
      Object.assign(this, { showing, parts: { ...this.parts, ...parts } });
      if (++this.frames % READ === 0) this.line.send({ do: "read" });
    }
    if (status) {
      const { poll } = status;
      const fresh = poll && poll.round !== this.status.poll?.round;
      const called = fresh && poll.stage === "open" && samePlace(poll.place, this.showing.place);
      if (called) this.line.keep({ wandering: false }); // a question brings everyone back
      this.status = status;
      const settled = fresh || poll?.stage !== "open" || JSON.stringify(poll.vote) === JSON.stringify(this.unconfirmed);
      if (settled) this.unconfirmed = null;
      else this.post();
    }
    this.show();
  }

  lost() {
    this.frames = 0;
    this.show();
  }

  /** @param {any} answer */
  vote(answer) {
    if (this.poll?.stage !== "open") return;
    this.unconfirmed = answer;
    this.post();
    this.show();
  }

  staged() {
    if (this.steering) return;
    const moved = !samePlace(stages.current?.place(), this.showing.place) || currentView() !== "present";
    if (stages.current && stages.current === this.stage && moved) this.wander();
    else this.show();
  }

  wander() {
    if (this.steering || !this.showing.place) return;
    this.line.keep({ wandering: true });
    this.show();
  }

  rejoin() {
    this.line.keep({ wandering: false });
    this.show();
  }

  show() {
    this.steering = true;
    this.follow();
    this.steering = false;
    const { seat, say, leave } = this.line;
    const unmoved = this.guess && this.poll.stage === "open" && this.answer === null;
    say(
      this.words(),
      Boolean(unmoved) && ["Send this one", () => this.vote(this.guess.changes), true],
      Boolean(seat.wandering) && ["Rejoin", () => this.rejoin(), true],
      ["Leave", leave],
    );
  }

  words() {
    const { poll } = this;
    if (this.line.seat.wandering) return "You are exploring on your own.";
    if (!this.status.attended || !this.following) return "Waiting for the presenter.";
    if (this.waiting) return "Following. Wait for the question to open.";
    if (poll?.stage === "counted") return "Answers are closed. Look up.";
    if (poll?.stage === "open" && this.answer === null)
      return poll.guess ? "Your turn: move to your guess." : "Your turn: pick an answer.";
    if (poll?.stage === "open") return this.unconfirmed === null ? "Your answer is in. You can change it." : "Sending…";
    if (this.answer === null) return "Following the class.";
    return poll.right ? "You were right." : "Not this time. Here is the answer.";
  }

  /** Bring the page into line with the room. It may be called at any time, and as often as one likes. */
  follow() {
    const { following, showing } = this;
    const { place } = showing;
    if (following && (pathOf() !== place.path || currentView() !== "present")) {
      window.dispatchEvent(new Event("leaving"));
      host.open(address(place.path, toQuery({ step: place.step, q: place.q, view: "present" })), true);
    }
    this.stage = stages.current;
    if (following && this.stage && !samePlace(this.stage.place(), place)) this.stage.goTo(place);
    const asked = this.stage?.asked();
    const kind = asked?.choices ? "choice" : "guess";
    fill(document.documentElement, {
      "data-following": following ? "" : null,
      "data-voting": this.voting ? kind : this.waiting ? `waiting ${kind}` : null,
    });
    this.showFigure(this.stage?.figure());
    if (asked) this.showQuestion(asked);
  }

  /** The presenter's, or the student's own guess with no verdict on it. @param {?import("../figure/figure.js").Figure} figure */
  showFigure(figure) {
    const before = this.guess;
    this.listen(figure?.values);
    this.guess = this.voting && this.poll.guess ? this.values : null;
    if (!figure) return;
    const { values } = figure;
    const view = values.offer.view + (this.guess ? "/blind" : "");
    const stale = figure.led || values.view !== view;
    values.view = view;
    if (this.following && this.parts.view === view) {
      figure.lead(this.parts);
      if (!values.hasChanges(this.showing.changes)) this.stage.stand(this.showing.changes);
      return;
    }
    if (this.guess && this.guess !== before) this.stage.stand(this.answer ?? {});
    if (stale) figure.lead(null);
  }

  /** @param {import("../page/stage.js").Asked} asked */
  showQuestion(asked) {
    for (const [index, node] of asked.buttons?.entries() ?? []) {
      const mine = index === this.answer;
      fill(node, { "data-mine": mine ? "" : null, "aria-current": mine || null });
    }
    if (this.voting && this.round !== this.poll.round) asked.clear?.();
    this.round = this.poll?.round ?? 0;
    if (!this.following || this.voting || !this.showing.told || asked.told?.()) return;
    if (asked.choices) asked.show(asked.choices.findIndex(({ right }) => right));
    else asked.reveal?.();
  }

  /** @param {Values} [values] */
  listen(values) {
    if (values === this.values) return;
    this.listening.abort();
    if (this.values) this.values.view = this.values.offer.view;
    [this.values, this.listening] = [values, new AbortController()];
    const { signal } = this.listening;
    const send = paced(() => values === this.guess && this.vote(values.changes), MOVING);
    values?.addEventListener("touch", () => this.guess || this.wander(), { signal });
    values?.addEventListener("input", () => this.guess && !this.steering && send(), { signal });
    values?.addEventListener("settle", () => this.guess && !this.steering && send(true), { signal });
  }
}
