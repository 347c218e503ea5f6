// The play screen: it joins a session to the stage, the coach and the controls.

import { button, setAvailable } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { showError } from "../../shell/notify.js";
import { setTitle } from "../../shell/router.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { isKept, isPresent } from "../board/model.js";
import { CROWDED } from "../board/view.js";
import { prefer, preferences, solvedLevels, wantsForcedMoves } from "../saves.js";
import { ScoreBar } from "../score/bar.js";
import { Coach } from "./coach.js";
import { celebrate } from "./confetti.js";
import { Helper } from "./helper.js";
import { openMenu, otherRules } from "./menu.js";
import { boxesIn, deed, situation } from "./narration.js";
import { aidChip, Light } from "./options.js";
import { resultOf } from "./result.js";
import { Stage, VIEW_NAMES } from "./stage.js";
import { titleBar } from "./title.js";

/** @import { TokenControl, TokenGoal, TokenRules, TokenScene } from "../../api.js" */
/** @import { Look } from "../board/glyph.js" */
/** @import { Gesture, Spot } from "../board/model.js" */
/** @import { Offer } from "./coach.js" */
/** @import { Switch } from "./menu.js" */
/** @import { Change, Session } from "./session.js" */

/**
 * @typedef {object} Setting
 * @property {string} title
 * @property {string} eyebrow
 * @property {number} [place] A level's number in the course.
 * @property {string} [lesson]
 * @property {string} [moral]
 * @property {import("./result.js").Ending} [ending] Takes the moral's place.
 * @property {TokenScene | null} [scene]
 * @property {TokenGoal} [goal] What the player is told to aim for; with none given, either.
 * @property {number | null} [opening] The token that the lesson says to keep first.
 * @property {TokenControl[]} [controls] Those on offer; with none given, all.
 * @property {TokenControl | null} [introduces] The one to draw the eye to.
 * @property {TokenRules} [levelRules] Set in the course: the rules that a restart returns to.
 * @property {boolean} [isStudy]
 * @property {boolean} [isScored] By default, every board but a study's.
 * @property {string} [series] The boards that it shares records with.
 * @property {Offer} [share] Offered with a score.
 * @property {Offer} [next] Offered once the game is over.
 * @property {Offer} [skip] Offered in the title bar.
 * @property {() => unknown} [handOver] Passes the device to another player.
 * @property {() => void} onSave
 * @property {() => void} [onEnd]
 * @property {AbortSignal} signal
 */

const ALL_FORCED = "Here the *forced moves* are the whole puzzle, so they are left to you.";

export class PlayScreen {
  #session;
  #setting;
  #stage;
  #coach;
  #helper;
  #light;
  #scoring;
  #tools;
  #nextSignal;
  /** @type {Gesture} */
  #oneTokenGesture;
  #saveTimer = 0;

  /**
   * @param {Session} session
   * @param {Setting} setting
   */
  constructor(session, setting) {
    const { signal } = setting;
    this.#session = session;
    this.#setting = setting;
    this.#nextSignal = newestOnly(signal);
    // A level's lesson speaks of removing.
    this.#oneTokenGesture =
      preferences().keeps && !setting.levelRules ? "keep-token" : "remove-token";
    const refuse = (/** @type {string} */ text) =>
      session.position.status === "playing"
        ? this.#coach.say({ text, tone: "hint" })
        : this.#coach.nudge();
    this.#stage = new Stage(session.board, setting.scene, (spot) => this.#pick(spot), refuse);
    session.isPicture = Boolean(setting.scene);
    this.#coach = new Coach(session.board, () => this.#stage.focus());
    this.#helper = new Helper(session, this.#stage, this.#coach, signal);
    this.#helper.opening = setting.opening ?? undefined;
    this.#light = new Light(session.aids.light, (isOn) => this.#setAid("light", isOn), signal);
    this.#scoring =
      (setting.isScored ?? !setting.isStudy) ? new ScoreBar(session, setting) : undefined;
    if (this.#scoring)
      this.#scoring.onSwitch = () => session.isOver && this.#speak({ type: "open" });
    this.#helper.onHelp = (help) => this.#scoring?.keeper.charge(help);
    session.aids.forced = this.#has("forced-moves") && (wantsForcedMoves() ?? session.aids.forced);
    this.#tools = {
      undo: button("Undo", () => session.undo(), { icon: "undo" }),
      redo: button("Redo", () => session.redo(), { icon: "redo" }),
      restart: button("Restart", () => this.#restart(), { icon: "restart" }),
      hint: button("Hint", () => this.#hint(), { icon: "hint", once: true }),
    };
    const more = () =>
      openMenu(session.game, {
        isStudy: setting.isStudy,
        hasHints: this.#has("hints"),
        switches: this.#switches(),
        handOver: setting.handOver,
        minimalSet: this.#minimalSetOffer(),
        scoring: this.#scoring,
        signal,
      });
    this.#tools.hint.hidden = !this.#has("hints");
    this.#tools.hint.classList.add("tk-hint");
    this.#showAtFirst();
    this.element = h(
      "div",
      { class: "tk-play", "data-introduces": setting.introduces },
      // The very first board has enough to explain.
      titleBar(
        session.board,
        setting,
        setting.place === 1 ? undefined : this.#scoring?.element,
        more,
      ),
      this.#scoring?.lanes,
      this.#stage.element,
      this.#coach.element,
      this.#controls(),
    );
    setTitle(setting.title);
    session.onChange = (change) => this.#changed(change);
    session.onForget = () => setAvailable(this.#tools.redo, false);
    this.#listen(signal);
    this.#render({ type: "open" });
    if (!session.isFollowing) this.#afterAid(session.catchUp()).catch(showError);
  }

  /** @param {TokenControl} control */
  #has(control) {
    return this.#setting.controls?.includes(control) ?? true;
  }

  /** @returns {Gesture} */
  get #gesture() {
    return this.#session.rules === "classic" ? "keep-shape" : this.#oneTokenGesture;
  }

  get #views() {
    const looks = /** @type {Look[]} */ (Object.keys(VIEW_NAMES));
    return looks.filter((look) => look === "tokens" || this.#has(look));
  }

  /** The screen starts with what this board needs or the player has asked for. The menu has the rest. */
  #showAtFirst() {
    const { introduces, controls, goal, isStudy } = this.#setting;
    const wanted = this.#views.filter((look) => preferences().views.includes(look));
    const taught = this.#views.filter((look) => look === "tokens" || look === introduces);
    this.#stage.setViews(taught.length > 1 || wanted.length === 0 ? taught : wanted);
    const knowsCases = controls ? this.#has("cases") : solvedLevels().includes("cases");
    this.#stage.setCases(knowsCases && goal !== "win");
    const isLightDue = isStudy || introduces === "light" || this.#session.aids.light;
    this.#light.element.hidden = !(this.#has("light") && isLightDue);
  }

  /** @returns {Switch[]} */
  #switches() {
    const [stage, light, views] = [this.#stage, this.#light.element, this.#views];
    const flipView = (/** @type {Look} */ look) => {
      const others = views.filter((other) => (other === look) !== stage.views.includes(other));
      stage.setViews(others.length > 0 ? others : ["tokens"]);
      if (!views.some((it) => it === this.#setting.introduces)) prefer({ views: stage.views });
    };
    /** @type {Switch[]} */
    const switches = (views.length > 1 ? views : []).map((look) => [
      VIEW_NAMES[look],
      stage.views.includes(look),
      () => flipView(look),
    ]);
    if (this.#has("cases") && this.#session.rules === "classic") {
      switches.push(["Cases", stage.showsCases, () => stage.setCases(!stage.showsCases)]);
    }
    const flipLight = () => {
      light.hidden = false;
      light.click();
    };
    if (this.#has("light")) switches.push(["Win check", this.#session.aids.light, flipLight]);
    return switches;
  }

  #controls() {
    const forced = aidChip("Forced moves", this.#session.aids.forced, (isOn) =>
      this.#setAid("forced", isOn),
    );
    forced.classList.add("tk-forced");
    const aids = [this.#has("forced-moves") && forced, this.#light.element];
    return h("div", { class: "tk-tools" }, Object.values(this.#tools), aids);
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const session = this.#session;
    const actions = {
      undo: () => session.undo(),
      redo: () => session.redo(),
      hint: () => this.#hint(),
      backtrack: () => this.#backtrack(),
      finish: () => this.#finish(),
    };
    listenForShortcuts(actions, signal);
    const onHide = () => {
      session.recorder.setHidden(document.hidden);
      if (this.#saveTimer) this.#save();
    };
    document.addEventListener("visibilitychange", onHide, { signal });
    for (const type of ["pagehide", "blur"]) window.addEventListener(type, onHide, { signal });
    signal.addEventListener("abort", () => {
      // A chain of forced moves may still be running, and must not write over the next game.
      session.onChange = () => {};
      if (this.#saveTimer) this.#save();
      this.#stage.destroy();
    });
  }

  /** @param {Spot} spot */
  #pick(spot) {
    const session = this.#session;
    const { box, slot, token } = spot;
    const letter = { "keep-shape": token > 0 ? "r" : "s", "remove-token": "t", "keep-token": "k" };
    const target = session.rules === "classic" ? Math.abs(token) : `${box + 1}.${slot + 1}`;
    const move = letter[this.#gesture] + target;
    const choose = () => {
      const { position, rules, board } = session;
      const left = board.boxes[box].length - (position.removed?.[box].length ?? 0);
      if (!isPresent(position, spot) || (rules === "classic" && isKept(position, token))) return;
      if (position.status === "stuck") this.#coach.nudge();
      else if (rules === "classic" || left > 1) return move;
      else this.#coach.say({ text: "A box’s last token has to stay.", tone: "hint" });
      return undefined;
    };
    return session.play(choose, this.#helper.hasGivenAway(move));
  }

  #backtrack() {
    const isDue = () => this.#has("backtrack") && this.#session.position.culprit !== null;
    return this.#session.play(() => (isDue() ? "back" : undefined));
  }

  #finish() {
    return this.#session.play(() =>
      this.#session.position.status === "safe" ? "finish" : undefined,
    );
  }

  #restart() {
    const rules = this.#setting.levelRules ?? this.#session.rules;
    const session = this.#session;
    return this.#afterAid(rules === session.rules ? session.restart() : session.replace(rules));
  }

  /** Says so if the forced-moves aid turns out to wait. @param {Promise<void>} change */
  async #afterAid(change) {
    await change;
    if (this.#session.isAidWaiting && !this.#session.canUndo) await this.#speak({ type: "open" });
  }

  async #hint() {
    if (!this.#has("hints")) return;
    if (this.#session.position.status === "stuck" && !this.#has("backtrack"))
      return this.#coach.nudge();
    await this.#helper.hint();
    this.#saveSoon();
  }

  async #convert() {
    const { signal } = this.#setting;
    const { rules, moves } = await ask("tokens.convert", this.#session.game, { signal });
    await this.#session.replace(rules, moves);
  }

  /** @returns {Offer} */
  #gestureOffer() {
    const removes = this.#oneTokenGesture === "remove-token";
    const run = () => {
      this.#oneTokenGesture = removes ? "keep-token" : "remove-token";
      prefer({ keeps: removes });
      this.#render({ type: "open" });
    };
    return { label: removes ? "Tap to keep instead" : "Tap to remove instead", run };
  }

  /** @returns {Offer | undefined} */
  #minimalSetOffer() {
    if (!this.#has("minimal-set")) return undefined;
    const label = this.#helper.showsMinimalSet ? "Show all boxes" : "Show a minimal set";
    const run = async () => {
      await this.#helper.toggleMinimalSet(() => this.#speak({ type: "open" }));
      this.#saveSoon();
    };
    return { label, run };
  }

  /** @type {(aid: "forced" | "light", isOn: boolean) => unknown} */
  #setAid(aid, isOn) {
    const session = this.#session;
    session.aids[aid] = isOn;
    if (isOn) session.recorder.used(aid === "forced" ? "forced-moves" : aid);
    if (isOn && aid === "light") this.#scoring?.keeper.charge("lights");
    if (aid === "forced" || !this.#setting.controls) {
      prefer({ aids: { ...preferences().aids, [aid]: isOn } });
    }
    if (aid === "forced" && !isOn) this.#speak({ type: "open" }).catch(showError);
    this.#saveSoon();
    return aid === "forced" ? session.catchUp(isOn) : this.#shineLight();
  }

  #shineLight() {
    return this.#light.update(this.#session.aids.light ? this.#session.game : undefined);
  }

  /** @param {Change} change */
  #changed(change) {
    const session = this.#session;
    const hadFocus = this.element.contains(document.activeElement);
    this.#scoring?.keeper.note(change);
    this.#render(change, hadFocus);
    this.#saveSoon();
    if (session.isOver && change.before) {
      if (this.#saveTimer) this.#save();
      celebrate(this.#stage.element, session.board);
      this.#setting.onEnd?.();
    }
  }

  /** @type {(change: Change, takeFocus?: boolean) => void} */
  #render(change, takeFocus = false) {
    const { position, canUndo, canRedo, isOver } = this.#session;
    this.#stage.setGesture(this.#gesture);
    this.#stage.show(position);
    if (this.#session.rules !== "classic") this.#stage.setCases(false);
    this.#helper.reset();
    const [empty] = boxesIn(position, "empty");
    if (empty !== undefined) this.#stage.reveal(empty);
    this.element.dataset.status = position.status;
    // Toggling this restyles every token, so only the course, whose boards are small, does it.
    if (this.#setting.levelRules) this.element.classList.toggle("tk-fresh", !canUndo);
    const isClosed = isOver && this.#setting.isStudy;
    setAvailable(this.#tools.undo, canUndo && !isClosed);
    setAvailable(this.#tools.redo, canRedo);
    setAvailable(this.#tools.restart, canUndo && !isClosed);
    setAvailable(this.#tools.hint, !isOver);
    this.#speak(change)
      .then(() => takeFocus && isOver && this.#coach.focus())
      .catch(showError);
    this.#shineLight().catch(showError);
  }

  /** @param {Change} change */
  async #speak(change) {
    const session = this.#session;
    const { status, culprit } = session.position;
    const { next, share, introduces, levelRules } = this.#setting;
    const signal = this.#nextSignal();
    const aside = deed(session.board.boxes, change);
    if (session.isOver) {
      const label = `See it by ${otherRules(session.rules)} rules`;
      const convert = this.#has("convert") && { label, run: () => this.#convert() };
      const extra = status === "won" ? convert : this.#minimalSetOffer();
      const [result, score] = await Promise.all([
        resultOf(session, this.#setting, signal),
        this.#scoring?.verdict(),
        levelRules && session.prepareRestart(levelRules),
      ]);
      signal.throwIfAborted();
      const isTaught = introduces === "convert" || introduces === "minimal-set";
      const retry = score?.isShort &&
        levelRules &&
        !isTaught && { label: "Try again", run: () => this.#restart() };
      const onward = next && { ...next, primary: true };
      return this.#coach.say({
        ...result,
        // Truth values come with the formula.
        ...(!this.#has("formula") && { detail: undefined }),
        ...score,
        aside,
        offers: [(score?.badge && share) || retry || extra, onward],
      });
    }
    const canBacktrack = this.#has("backtrack") && culprit !== null;
    const { goal = "either", opening } = this.#setting;
    const aims = { goal, opening, isPicture: session.isPicture, flaw: this.#stage.flaw };
    const context = { gesture: this.#gesture, isFresh: !session.canUndo, canBacktrack, ...aims };
    const offersSet = introduces === "minimal-set" || this.#helper.showsMinimalSet;
    this.#coach.say({
      aside,
      text:
        session.isAidWaiting && !session.canUndo
          ? ALL_FORCED
          : situation(session.position, change, context),
      tone:
        status === "stuck"
          ? goal === "refute"
            ? "hint"
            : "bad"
          : status === "safe"
            ? "good"
            : "plain",
      offers: [
        status === "playing" &&
          session.isAidWaiting && { label: "Play them for me", run: () => session.catchUp(true) },
        status === "playing" && offersSet && this.#minimalSetOffer(),
        status === "playing" && session.rules === "one-token" && this.#gestureOffer(),
        status === "safe" && { label: "Finish", run: () => this.#finish(), primary: true },
        canBacktrack && { label: "Backtrack", run: () => this.#backtrack(), primary: true },
        status === "stuck" &&
          !canBacktrack &&
          session.canUndo && {
            label: "Take it back",
            run: () => this.#helper.takeBack(),
            primary: true,
          },
      ],
    });
  }

  /** Saves at once, or on a crowded board once the move has been painted. */
  #saveSoon() {
    if (this.#setting.signal.aborted) return;
    if (this.#session.board.boxes.length <= CROWDED) this.#save();
    else this.#saveTimer ||= setTimeout(() => this.#save(), 250);
  }

  #save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
    this.#setting.onSave();
  }
}
