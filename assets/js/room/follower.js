// A student's side of a class: it shows what the presenter shows, until the student goes their own way, and it votes.
import { address, currentView, pathOf, toQuery } from "../lib/addresses.js";
import { fill, paced } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { stages } from "../page/stage.js";
import { samePlace } from "./places.js";

/** @typedef {import("../controls/values.js").Values} Values */

const READ = 8; // frames between the receipts by which the server keeps to this phone's pace

export class Follower {
  /** @param {import("./membership.js").Line} line */
  constructor(line) {
    this.line = line;
    /** @type {{place: ?import("../page/stage.js").Place, changes?: import("../lib/host.js").State}} */
    this.showing = { place: null };
    /** Of the presenter's frame. @type {Record<string, any>} */
    this.parts = {};
    /** @type {{attended: boolean, poll: ?import("./membership.js").Poll}} */
    this.status = { attended: true, poll: null };
    /** An answer that the room has not yet confirmed. @type {any} */
    this.unconfirmed = null;
    /** The round and stage that the question on screen has been brought to. */
    this.turn = "";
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
    );

    const { signal } = line;
    window.addEventListener("popstate", () => this.wander(), { signal });
    /** @param {Event & {detail?: any}} event */
    const onanswer = (event) => {
      if (this.voting || (!line.seat.wandering && !this.poll)) event.preventDefault();
      if (this.voting && event.detail !== null) this.vote(event.detail);
    };
    /** @param {Event & {detail?: any}} event */
    const oncommand = (event) =>
      (this.voting || (event.detail === "answer" && !line.seat.wandering)) && event.preventDefault();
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
    return this.unconfirmed ?? this.poll?.vote ?? null;
  }

  /** Whether the answer is still a secret. */
  get voting() {
    return Boolean(this.poll) && this.poll.stage !== "revealed";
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
      if (fresh) this.line.keep({ wandering: false }); // a question brings everyone back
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
      Boolean(unmoved) && ["Send it as it is", () => this.vote(this.guess.changes)],
      Boolean(seat.wandering) && ["Rejoin", () => this.rejoin(), true],
      ["Leave", leave],
    );
  }

  words() {
    const { poll, attended } = this.status;
    const taken = this.answer !== null && this.unconfirmed === null;
    if (this.line.seat.wandering) return "You are exploring on your own.";
    if (poll?.stage === "open" && taken) return "Your answer is in. You can change it.";
    if (poll?.stage === "open") return poll.guess ? "Your turn: make your guess." : "Your turn: pick an answer.";
    if (poll?.stage === "counted") return "Answers are closed. Look up.";
    const picked = poll && stages.current?.asked()?.choices?.[this.answer];
    if (picked) return picked.right ? "You were right." : "Not this time. The answer has the tick.";
    if (!attended || !this.showing.place) return "Waiting for the presenter.";
    return stages.current?.asked()?.choices && !poll
      ? "Following. Wait for the question to open."
      : "Following the class.";
  }

  /** Bring the page into line with the room. It may be called at any time, and as often as one likes. */
  follow() {
    const { place, changes } = this.showing;
    const following = Boolean(place) && !this.line.seat.wandering;
    if (following && (pathOf() !== place.path || currentView() !== "present")) {
      window.dispatchEvent(new Event("leaving"));
      host.open(address(place.path, toQuery({ step: place.step, q: place.q, view: "present" })), true);
    }
    const stage = stages.current;
    this.stage = stage;
    if (following && stage && !samePlace(stage.place(), place)) stage.goTo(place);
    const { poll, voting } = this;
    fill(document.documentElement, { "data-voting": voting ? (poll.guess ? "guess" : "choice") : null });
    this.showBallot(stage?.asked());
    const figure = stage?.figure();
    const [values, before] = [figure?.values, this.guess];
    this.listen(values);
    this.guess = (poll?.guess && values) || null;
    if (!figure) return;

    const view = values.offer.view + (this.guess && voting ? "/blind" : "");
    const stale = figure.led || values.view !== view;
    values.view = view;
    if (following && !this.guess && this.parts.view === view) {
      figure.lead(this.parts);
      if (!values.hasChanges(changes)) stage.stand(changes);
      return;
    }
    if (this.guess && this.guess !== before) stage.stand(this.answer ?? {});
    if (stale) figure.lead(null);
  }

  /** @param {?import("../page/stage.js").Asked} asked */
  showBallot(asked) {
    const { poll } = this;
    for (const [index, node] of asked?.buttons?.entries() ?? [])
      fill(node, {
        "data-mine": poll && index === this.answer ? "" : null,
        "aria-current": poll && index === this.answer,
      });
    const turn = poll ? `${poll.round} ${poll.stage}` : "";
    if (asked && poll && turn !== this.turn) {
      if (this.voting) asked.clear?.();
      else if (!asked.choices) asked.reveal?.();
      else {
        if (this.answer !== null) asked.show(this.answer);
        asked.show(asked.choices.findIndex(({ right }) => right));
      }
    }
    this.turn = turn;
  }

  /** @param {Values} [values] */
  listen(values) {
    if (values === this.values) return;
    this.listening.abort();
    if (this.values) this.values.view = this.values.offer.view;
    [this.values, this.listening] = [values, new AbortController()];
    const { signal } = this.listening;
    values?.addEventListener("touch", () => this.guess || this.wander(), { signal });
    values?.addEventListener("settle", () => this.guess && !this.steering && this.vote(values.changes), { signal });
  }
}
