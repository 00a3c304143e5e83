// The presenter's side of a class: it tells the room what is on screen, and puts questions to it.
import { button, dialog, el, fill, paced, plainText } from "../lib/dom.js";
import { stages } from "../page/stage.js";
import { invite } from "./invitation.js";
import { samePlace } from "./places.js";
import { showCounts, withCloud } from "./results.js";
import { lobby, talliesOf } from "./strip.js";

const PACE = 15; // ms between reports of a drag
const ARRIVAL = 2500; // ms after which a page with no stage is taken for one that cannot be followed, such as the lab

export class Leader {
  /** @param {import("./membership.js").Line} line */
  constructor(line) {
    this.line = line;
    /** Null until the room has spoken. @type {?{students: number, spent: boolean, poll: ?import("./membership.js").Poll}} */
    this.status = null;
    /** @type {?import("./results.js").Results} */
    this.results = null;
    /** @type {?import("../figure/figure.js").Figure} */
    this.figure = null;
    /** That which is on the figure. @type {import("./results.js").Results["cloud"]} */
    this.cloud = undefined;
    this.resumed = false;
    this.publish = paced(() => this.report(), PACE);
    this.onask = () => this.publish();

    const { signal } = line;
    /** An answer or a command may show the answer, which the students are then to see too. @param {Event & {detail?: any}} event */
    const onact = (event) => {
      const revealing = event.type === "command" && event.detail === "answer";
      if (this.poll && revealing) this.moveOn("revealed");
      if (this.poll && (revealing || (event.type === "answering" && this.poll.stage !== "revealed")))
        event.preventDefault();
      setTimeout(this.onask);
    };
    for (const name of ["answering", "command"]) stages.addEventListener(name, onact, { signal });
    window.addEventListener("popstate", () => setTimeout(this.onask, ARRIVAL), { signal });
    signal.addEventListener("abort", () => {
      this.status = this.results = null;
      this.showResults();
    });
  }

  /** If it is about what is on screen. */
  get poll() {
    const poll = this.status?.poll;
    return poll && samePlace(poll.place, stages.current?.place()) ? poll : null;
  }

  /** @param {any} message */
  hear({ tallies, results, status }) {
    if (tallies) {
      this.line.keep({ tallies });
      this.results = results;
    }
    if (!status) return this.show();
    const before = this.status;
    this.status = status;
    if (!before) this.staged();
    else if (this.poll?.stage === "revealed" && before.poll?.stage !== "revealed") this.reveal();
    this.show();
  }

  lost() {
    this.status = null;
    this.show();
  }

  staged() {
    const [stage, poll] = [stages.current, this.status?.poll];
    if (stage && this.status && !this.resumed) {
      this.resumed = true; // a reload has closed the box that a question was posed in
      if (poll && samePlace(poll.place, { ...stage.place(), posed: true })) stage.goTo(poll.place);
      if (this.poll?.stage === "revealed") stage.asked()?.reveal?.();
    }
    this.figure?.removeEventListener("asking", this.onask);
    this.figure = stage?.figure();
    this.figure?.addEventListener("asking", this.onask, { signal: this.line.signal });
    if (stage) this.publish(true);
    else setTimeout(this.onask, ARRIVAL);
    this.show();
  }

  report() {
    const stage = stages.current;
    if (!this.status) return;
    const { values, state } = stage?.figure() ?? {};
    const shown = values && { view: values.view, state, changes: values.changes };
    this.line.send({ do: "show", place: stage?.place(), told: stage?.asked()?.told?.(), ...shown });
  }

  ask() {
    const [asked, stage] = [stages.current.asked(), stages.current];
    asked.clear?.();
    if (this.figure && !stage.place().posed) {
      this.figure.values.set({}); // whatever the presenter has tried might give the answer away
      this.figure.values.replace({});
      this.figure.values.settle();
    }
    this.publish(true);
    const options = asked.choices?.map(({ text }) => plainText(text).slice(0, 200));
    const right = asked.choices?.findIndex((each) => each.right);
    this.line.send({ do: "ask", title: plainText(asked.prompt).slice(0, 500), options, right });
  }

  /** @param {?import("./membership.js").Poll["stage"]} stage null puts the question away */
  moveOn(stage) {
    this.line.send({ do: "stage", stage });
  }

  reveal() {
    if (this.results?.example) this.figure.values.commit(this.results.example);
    stages.current.asked().reveal?.();
    this.publish(true);
  }

  end() {
    const confirm = button("End it", () => {
      box.close();
      this.status ? this.line.send({ do: "end" }) : this.line.leave();
    });
    const words = el("p", {}, "Students stop following you. You can still save the tallies afterwards.");
    const box = dialog(lobby(), "End the class?", "confirm", words, confirm);
  }

  showResults() {
    const results = this.poll && this.results;
    const secret = this.poll && !this.poll.guess && this.poll.stage !== "revealed";
    fill(document.documentElement, { "data-voting": secret ? "asking" : null });
    showCounts(stages.current?.asked()?.buttons, results?.counts);
    if (!this.figure || this.cloud === results?.cloud) return;
    this.cloud = results?.cloud;
    this.figure.extend = withCloud(this.cloud);
    this.figure.paint();
  }

  show() {
    const { line, poll, status } = this;
    this.showResults();
    /** @type {(label: string, stage: Parameters<Leader["moveOn"]>[0], main?: boolean) => import("./strip.js").Offer} */
    const to = (label, stage, main) => [label, () => this.moveOn(stage), main];
    const rights = this.results?.right.map(([right, all]) => (all ? `${right} of ${all} right` : "no answers"));
    /** @type {import("./strip.js").Offer} */
    const inviting = ["Invite", () => invite(line.seat.code)];
    const room = `Class ${line.seat.code}`;
    if (poll?.stage === "open") {
      const count = `${poll.answered} of ${Math.max(status.students, poll.answered)} have answered`;
      line.say(
        `${room}: ${count}.`,
        to(poll.guess ? "Show the guesses" : "Show the votes", "counted", true),
        to("Put away", null),
        inviting,
      );
    } else if (poll?.stage === "counted") {
      const again = !status.spent && to("Ask again", "open");
      line.say(`${room}: ${poll.answered} answered.`, to("Reveal", "revealed", true), again, to("Put away", null));
    } else if (poll) {
      line.say(`${room}: ${rights?.join(", and then ")}.`, to("Put away", null, true));
    } else {
      line.say(
        `${room}: ${status?.students} here.${status?.spent ? " It has had all the questions that it may." : ""}`,
        Boolean(status && !status.spent && stages.current?.asked()) && ["Ask the room", () => this.ask(), true],
        inviting,
        talliesOf(line.seat),
        ["End class", () => this.end()],
      );
    }
  }
}
