/** @import { DraftBoard, DraftOutcome, DraftRequest, GameDraft, MakingForms, OpenedGame } from "#server" */
/** @import { KeyValue } from "./keys.js" */
/** @import { Picking } from "./rules.js" */

import { addressOf } from "../addresses.js";
import { aborted, api, LatestTask, Refusal } from "../api.js";
import { Board, portraitScreen } from "../board/board.js";
import { clickEnded } from "../clicks.js";
import { fill, h } from "../dom.js";
import { replaced } from "../lists.js";
import { confirm } from "../parts/dialog.js";
import { iconButton } from "../parts/icons.js";
import { announce, dismiss, notify } from "../parts/notices.js";
import { opponentFields, startGame } from "../parts/opponent.js";
import { Palette } from "../parts/palette.js";
import { ruleSections } from "../parts/rulebook.js";
import { reveal } from "../play/moves.js";
import { isHost } from "../roles.js";
import { aside, downloadRuleset } from "../survey/board-actions.js";
import { button, field } from "../survey/controls.js";
import { UndoHistory } from "../survey/history.js";
import { t } from "../texts.js";
import { boardFields } from "./board-fields.js";
import { handBoard, makerAddress, unsaved } from "./draft.js";
import { keyControl, showUnlessTyping, withKey } from "./keys.js";
import { menFields } from "./men-fields.js";
import { RuleList } from "./rules.js";

const TYPED = "input:not([type]), [type=number]";
const TYPING = 120; // milliseconds after a change, before the server is asked
const READING = 300; // and after its answer, before it is asked for the rulebook

/**
 * @param {string} kind
 * @param {string} title
 * @param {...import("../dom.js").Child} parts
 */
const step = (kind, title, ...parts) =>
  h("section", { class: `step ${kind}` }, h("h2", {}, title), ...parts);

/** The page on which a game is made. It holds the draft, and the server says what that comes to. */
export class Maker {
  #key;
  #opened;
  #history;
  /** @type {DraftOutcome | null} */
  #outcome = null;
  /** @type {DraftBoard | null} the last that could be drawn */
  #shown = null;
  /** @type {Picking | null} */
  #picking = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;
  /** @type {Element | null} the field whose typing was the last change, and so is one step */
  #typedIn = null;
  #reading = new LatestTask();
  #bookOf = "";
  #toldUnkept = false;

  #palette = new Palette(
    (change) => this.#ask(change),
    () => {
      this.#pick(null, false);
      if (this.#shown) this.#men.show(this.#shown);
    },
  );
  #men = menFields(this.#palette, (change) => this.#ask(change));
  #board = new Board({
    ...this.#palette.listener,
    pick: (spot) => (this.#picking ? this.#toggle(spot) : this.#palette.pick(this.#board, spot)),
    mayDrag: () => !this.#picking,
    back: (spot) => (this.#picking ? this.#pick(null) : this.#ask({ lift: spot })),
  });
  #rules;
  #limits;
  #boardFields;
  #title = this.#typed(100, (title) => ({ title }));
  #sides = [0, 1].map((at) =>
    this.#typed(40, (name) => ({ sides: replaced(this.#draft.sides, at, name) })),
  );
  #pickingBar = h("div", { class: "picking", hidden: true });
  #state = h("p", { class: "state", role: "status" });
  #actions = h("fieldset", { class: "buttons" });
  #links = h("p", { class: "links" });
  #book = h(
    "div",
    { class: "rulebook", tabindex: 0, role: "group", "aria-label": t("make.book") },
    aside(t("make.no_book")),
  );
  #undo = iconButton("undo", t("design.undo"), () => this.#travel("undo"));
  #redo = iconButton("redo", t("design.redo"), () => this.#travel("redo"));
  #revert = button("", () => this.#startOver());

  /**
   * @param {string} key of the game that was opened; empty for a new one
   * @param {OpenedGame} opened
   * @param {GameDraft} draft as it is now
   * @param {MakingForms} forms
   */
  constructor(key, opened, draft, forms) {
    this.#key = key;
    this.#opened = opened;
    this.#history = new UndoHistory(draft);
    this.#rules = new RuleList(forms, {
      rules: () => this.#draft.rules,
      change: (rules) => this.change({ rules }),
      pick: (picking) => this.#pick(picking),
    });
    this.#boardFields = boardFields(forms, {
      get: () => this.#draft.board,
      set: (board) => this.change({ board }),
      draw: () => this.#draw(),
    });
    this.#limits = forms.options.map((key) => {
      /** @param {KeyValue} value */
      const set = (value) => {
        const options = withKey(this.#draft.options, key, value);
        this.change({ options: /** @type {GameDraft["options"]} */ (options) });
      };
      return { key, ...keyControl(key, { set }) };
    });
    this.#board.recut = true;
    this.#title.placeholder = t("make.untitled");
    addEventListener("keydown", (event) => {
      const elsewhere = /** @type {Element} */ (event.target).closest(`${TYPED}, dialog`);
      if (elsewhere || !(event.ctrlKey || event.metaKey) || event.code !== "KeyZ") return;
      event.preventDefault();
      this.#travel(event.shiftKey ? "redo" : "undo");
    });
    portraitScreen.addEventListener("change", () => this.#ask());
  }

  get #draft() {
    return this.#history.now;
  }

  get #isSaved() {
    return JSON.stringify(this.#draft) === JSON.stringify(this.#opened.draft);
  }

  /** @param {HTMLElement} main */
  async layOut(main) {
    const sides = this.#sides.map((input, at) => field(t(`make.side.${at ? "2" : "1"}`), input));
    const clear = button(t("make.clear"), () => this.#ask({ clear: true }));
    const tools = h("div", { class: "buttons" }, this.#undo, this.#redo, this.#revert);
    const pieces = h("legend", { class: "unseen" }, t("editor.pieces"));
    const limits = h(
      "details",
      { class: "limits" },
      h("summary", {}, t("rules.options")),
      ...this.#limits.map(({ element }) => element),
    );
    main.className = "maker editor";
    fill(
      main,
      h("div", { class: "opening" }, h("h1", {}, t("header.make")), tools),
      step("shape", t("make.board"), ...this.#boardFields.elements),
      h(
        "div",
        { class: "table" },
        h("div", { class: "stage" }, this.#board.element),
        this.#pickingBar,
      ),
      step(
        "men",
        t("make.men"),
        h("fieldset", {}, pieces, this.#palette.element),
        h("div", { class: "foot" }, aside(t("editor.how")), clear),
        h("div", { class: "pair" }, ...sides),
        ...this.#men.elements,
      ),
      step("rules", t("rules.rules"), this.#rules.element, limits),
      step(
        "named",
        t("design.game"),
        field(t("design.title"), this.#title),
        aside(t(isHost ? "make.kept" : "design.guest")),
        this.#links,
      ),
      h("div", { class: "finish" }, this.#state, this.#actions),
      step("book", t("make.book"), this.#book),
    );
    this.#offerActions();
    this.#showDraft();
    await this.#ask();
  }

  /**
   * @param {number} maxlength
   * @param {(text: string) => Partial<GameDraft>} change
   */
  #typed(maxlength, change) {
    const input = h("input", { maxlength, autocomplete: "off" });
    input.addEventListener("input", () => this.change(change(input.value)));
    return input;
  }

  /** @param {Partial<GameDraft>} change */
  change(change) {
    this.#record(change);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), TYPING);
  }

  /** @param {Partial<GameDraft>} change */
  #record(change) {
    const draft = { ...this.#draft, ...change };
    const focused = document.activeElement;
    const typedIn = focused?.matches(TYPED) ? focused : null;
    if (typedIn && typedIn === this.#typedIn) this.#history.now = draft;
    else this.#history.change(draft);
    this.#typedIn = typedIn;
    this.#keep();
  }

  #keep() {
    const kept = unsaved(this.#key).set(this.#isSaved ? null : this.#draft);
    if (!kept && !this.#toldUnkept) notify(t("make.unkept"));
    this.#toldUnkept = !kept;
    this.#showDraft();
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    if (way === "undo" ? !this.#history.canUndo : !this.#history.canRedo) return;
    this.#pick(null);
    this.#history[way]();
    this.#typedIn = null;
    this.#keep();
    this.#ask();
  }

  async #startOver() {
    const question = t(this.#key ? "make.revert_question" : "make.new_question");
    if (!(await confirm(question, { yes: this.#revert.textContent }))) return;
    this.#pick(null);
    this.change(this.#opened.draft);
  }

  #showDraft() {
    const { title, sides, options } = this.#draft;
    showUnlessTyping(this.#title, title);
    this.#sides.forEach((input, at) => {
      showUnlessTyping(input, sides[at]);
      input.placeholder = sides[at] ? "" : (this.#shown?.sides[at] ?? "");
    });
    this.#boardFields.show();
    const names = this.#shown ?? { sides: ["", ""], kinds: [] };
    this.#rules.show(names);
    for (const { key, show } of this.#limits) show(options[key.name] ?? key.default, names);
    this.#undo.ariaDisabled = String(!this.#history.canUndo);
    this.#redo.ariaDisabled = String(!this.#history.canRedo);
    this.#revert.textContent = t(this.#key ? "make.revert" : "design.new");
    this.#revert.disabled = this.#isSaved;
    this.#links.hidden = !(this.#opened.replaces && this.#isSaved);
    this.#markPicked();
  }

  /**
   * What the draft comes to, after a change to its men. Each change works on the result of the one
   * before, however fast they come.
   * @param {Omit<DraftRequest, "draft">} [change]
   * @returns {Promise<DraftOutcome>}
   */
  #ask(change) {
    clearTimeout(this.#timer);
    const done = this.#queue.then(async () => {
      const draft = this.#draft;
      const outcome = await api.post("/make/draft", { draft, ...change }, this.#board.orientation);
      await clickEnded();
      const current = draft === this.#draft;
      const start = outcome.board?.start ?? draft.start;
      // An undo may have overtaken the change.
      if (change && start !== draft.start && draft.start === this.#draft.start) {
        this.#record({ start });
      }
      if (current) this.#show(outcome);
      else this.#ask();
      return outcome;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {DraftOutcome} outcome */
  #show(outcome) {
    const { board, rules, fault, file } = outcome;
    this.#outcome = outcome;
    if (board) {
      this.#shown = board;
      this.#board.show(board);
      this.#palette.offer(board.palette);
      this.#men.show(board);
    }
    this.#showDraft();
    this.#rules.tell(rules);
    const words = fault ?? t("make.ready");
    if (this.#state.textContent !== words) this.#state.textContent = words;
    this.#state.classList.toggle("ready", file !== null);
    this.#actions.disabled = !file;
    this.#book.classList.toggle("outdated", !file);
    this.#read();
  }

  async #read() {
    const [file, signal] = [this.#outcome?.file, this.#reading.begin()];
    if (!file || file.text === this.#bookOf) return;
    await new Promise((done) => setTimeout(done, READING));
    try {
      const book = await api.post("/make/rules", file, {}, signal);
      const sections = ruleSections(book);
      // Until its pictures have their sizes, nothing in it can be scrolled to.
      const pictures = sections.flatMap((section) => [...section.querySelectorAll("img")]);
      await Promise.allSettled(pictures.map((picture) => picture.decode()));
      signal.throwIfAborted();
      this.#bookOf = file.text;
      const entries = () => [...this.#book.querySelectorAll(".rule > div")];
      const before = entries().map(({ textContent }) => textContent);
      fill(this.#book, ...sections);
      const changed = entries().find(({ textContent }) => !before.includes(textContent));
      if (changed && before.length) {
        changed.classList.add("changed");
        reveal(this.#book, changed.parentElement);
      }
    } catch (error) {
      if (aborted(error)) return;
      this.#book.classList.add("outdated");
      throw error;
    }
  }

  // Picking points on the board.

  /**
   * @param {Picking | null} picking
   * @param {boolean} [back] whether the focus returns to the key whose points were being picked
   */
  #pick(picking, back = true) {
    const opener = back ? this.#picking?.opener : null;
    this.#picking = picking;
    this.#pickingBar.hidden = !picking;
    this.#markPicked();
    if (!picking) return opener?.focus();
    const words = h("p", {}, h("b", {}, picking.title), " ", t("make.picking"));
    fill(
      this.#pickingBar,
      words,
      button(t("lab.done"), () => this.#pick(null), "primary"),
    );
    this.#board.focus();
    this.#pickingBar.parentElement?.scrollIntoView({ block: "nearest" });
    announce(words.textContent);
  }

  /** @param {string} spot */
  #toggle(spot) {
    if (!this.#picking || !this.#board.isPoint(spot)) return;
    const points = this.#picking.get();
    const had = points.includes(spot);
    this.#picking.set(had ? points.filter((point) => point !== spot) : [...points, spot]);
    announce(t(had ? "make.unpicked" : "make.picked", { point: spot }));
  }

  #markPicked() {
    const points = this.#picking?.get().filter((point) => this.#board.isPoint(point)) ?? [];
    const highlights = points.map((spot) => ({ spots: [spot], kind: "made", player: 1, text: "" }));
    this.#board.mark({ highlights, selected: this.#palette.selected });
  }

  // What is done with the game.

  #draw() {
    const { board } = this.#draft;
    const address = `/survey/design?${new URLSearchParams({ for: this.#key })}`;
    handBoard(address, board.shape === "points" ? board : null);
  }

  /** The file of the game as it is at this moment, however lately it was changed. */
  async #file() {
    const { file, fault } = await this.#ask();
    if (!file) throw new DOMException(fault ?? "", "AbortError");
    return file;
  }

  #offerActions() {
    const { replaces } = this.#opened;
    const rules = { key: this.#key, options: {} };
    fill(
      this.#actions,
      isHost && button(t("common.play"), () => this.#play(), "primary"),
      isHost && button(t("design.save"), () => this.#save(replaces)),
      isHost && replaces && button(t("make.save_copy"), () => this.#save(false)),
      button(t("survey.use.file"), async () => downloadRuleset(await this.#file())),
    );
    fill(
      this.#links,
      h("a", { href: addressOf("rules", rules) }, t("survey.use.rules")),
      isHost && h("a", { href: addressOf("lab/new", rules) }, t("lab.send")),
      h("a", { href: "/survey/boards" }, t("survey.part.boards")),
    );
  }

  /** A game that is only tried is not saved: its record holds its rules. */
  async #play() {
    const file = await this.#file();
    const body = [opponentFields(this.#shown?.sides)];
    if (!(await confirm(t("rules.new_game"), { yes: t("common.play"), body }))) return;
    await startGame(this.#key && this.#isSaved ? { ruleset: this.#key } : { file });
  }

  /** @param {boolean} replace */
  async #save(replace) {
    const file = await this.#file();
    const draft = this.#draft;
    const { key } = await api.post("/survey/boards", {
      ...file,
      replaces: replace ? this.#key : null,
    });
    unsaved(this.#key).set(null);
    this.#key = key;
    this.#opened = { draft, replaces: true };
    history.replaceState(history.state, "", makerAddress(key));
    const at = [...this.#actions.children].indexOf(document.activeElement ?? document.body);
    this.#offerActions();
    /** @type {HTMLElement | undefined} */ (this.#actions.children[at])?.focus();
    this.#keep();
    dismiss();
    notify(t("make.saved"), { passing: true });
  }
}

/**
 * Whether a draft from the browser's storage is one that the server and this page can work on.
 * @param {GameDraft} draft
 * @param {MakingForms} forms
 */
export async function isUsable(draft, forms) {
  try {
    await api.post("/make/draft", { draft });
  } catch (error) {
    if (error instanceof Refusal && error.badInput) return false;
    throw error;
  }
  return draft.rules.every(({ part }) => forms.parts.some((form) => form.part === part));
}
