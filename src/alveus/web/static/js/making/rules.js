/** The rules of a game that is being made: each a sentence, which opens to show its choices. */
/** @import { KeyForm, MakingForms, PartForm, RuleDraft, RuleOutcome } from "#server" */
/** @import { Names } from "./keys.js" */

import { fill, h } from "../dom.js";
import { replaced, without } from "../lists.js";
import { showDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { announce } from "../parts/notices.js";
import { button, field } from "../survey/controls.js";
import { t } from "../texts.js";
import { keyControl, pointsIn, showUnlessTyping, withKey } from "./keys.js";

/**
 * Points that are being picked on the board for a key.
 * @typedef {object} Picking
 * @property {string} title
 * @property {() => string[]} get
 * @property {(points: string[]) => unknown} set
 * @property {HTMLElement} opener
 *
 * @typedef {object} RuleListOwner
 * @property {() => RuleDraft[]} rules
 * @property {(rules: RuleDraft[]) => unknown} change
 * @property {(picking: Picking | null) => unknown} pick
 */

class RuleCard {
  #sentence = h("p", { class: "sentence" });
  #fault = h("p", { class: "fault", role: "status" });
  #name = h("input", { maxlength: 40, autocomplete: "off", autocapitalize: "off" });
  #controls;

  /**
   * @param {PartForm} form
   * @param {object} owner
   * @param {() => RuleDraft} owner.get
   * @param {(rule: RuleDraft) => unknown} owner.set
   * @param {() => unknown} owner.remove
   * @param {(picking: Picking) => unknown} owner.pick
   */
  constructor(form, { get, set, remove, pick }) {
    this.form = form;
    this.#controls = form.keys.map((key) => {
      /** @param {KeyForm["default"]} value */
      const setKey = (value) => set({ ...get(), keys: withKey(get().keys, key, value) });
      /** @param {HTMLElement} opener */
      const pickPoints = (opener) =>
        pick({
          title: t("make.about", { what: form.title, more: key.title }),
          get: () => pointsIn(String(get().keys[key.name] ?? "")),
          set: (points) => setKey(points.join(" ")),
          opener,
        });
      return { key, ...keyControl(key, { set: setKey, pick: pickPoints }) };
    });
    this.#name.addEventListener("input", () => set({ ...get(), name: this.#name.value.trim() }));
    this.summary = h("summary", {}, h("h3", {}, form.title), this.#sentence, this.#fault);
    const foot = h(
      "div",
      { class: "foot" },
      field(t("make.rule_name"), this.#name),
      h("button", { type: "button", click: remove }, icon("remove"), t("make.remove")),
    );
    const controls = this.#controls.map(({ element }) => element);
    this.details = h("details", { name: "rule" }, this.summary, ...controls, foot);
    this.element = h("li", { "data-part": form.part }, this.details);
  }

  /**
   * @param {RuleDraft} rule
   * @param {Names} names
   */
  show(rule, names) {
    showUnlessTyping(this.#name, rule.name);
    for (const { key, show } of this.#controls) show(rule.keys[key.name] ?? key.default, names);
    this.element.classList.toggle("off", rule.keys.on === false);
    this.#sentence.textContent ||= this.form.text;
  }

  /** @param {RuleOutcome} outcome */
  tell({ text, fault, key: faulty }) {
    this.#sentence.textContent = text || this.form.text;
    const title = this.form.keys.find(({ name }) => name === faulty)?.title;
    const words = fault && title ? t("make.about", { what: title, more: fault }) : (fault ?? "");
    if (this.#fault.textContent !== words) this.#fault.textContent = words;
    this.element.classList.toggle("faulty", fault !== null);
    for (const { key, element } of this.#controls) {
      element.classList.toggle("faulty", key.name === faulty);
    }
  }
}

export class RuleList {
  /** @type {RuleCard[]} */
  #cards = [];
  #list = h("ol", { class: "game-rules" });
  #add = h("button", { type: "button", click: () => this.#ask() }, icon("plus"), t("make.add"));
  element = h("div", { class: "rule-list" }, this.#list, this.#add);
  #forms;
  #owner;

  /**
   * @param {MakingForms} forms
   * @param {RuleListOwner} owner
   */
  constructor(forms, owner) {
    this.#forms = forms;
    this.#owner = owner;
  }

  /**
   * Follow the draft. A card stays as it is for as long as its rule is of the same part.
   * @param {Names} names
   */
  show(names) {
    const rules = this.#owner.rules();
    const cards = rules.map(({ part }, at) =>
      this.#cards[at]?.form.part === part ? this.#cards[at] : this.#card(part),
    );
    for (const card of this.#cards) if (!cards.includes(card)) card.element.remove();
    this.#cards = cards;
    cards.forEach((card, at) => {
      if (!card.element.isConnected) this.#list.insertBefore(card.element, this.#list.children[at]);
      card.show(rules[at], names);
    });
    this.#add.disabled = rules.length >= this.#forms.mostRules;
  }

  /** @param {RuleOutcome[]} outcomes of the rules as they are now */
  tell(outcomes) {
    outcomes.forEach((outcome, at) => {
      this.#cards[at].tell(outcome);
    });
  }

  /** @param {string} part */
  #card(part) {
    const { rules, change, pick } = this.#owner;
    const form = /** @type {PartForm} */ (this.#forms.parts.find((each) => each.part === part));
    const at = () => this.#cards.indexOf(card);
    /** @type {RuleCard} */
    const card = new RuleCard(form, {
      get: () => rules()[at()],
      set: (rule) => change(replaced(rules(), at(), rule)),
      remove: () => {
        const gone = at();
        pick(null);
        this.#cards.splice(gone, 1);
        card.element.remove();
        change(without(rules(), gone));
        (this.#cards[gone]?.summary ?? this.#add).focus();
        announce(t("make.removed"));
      },
      pick,
    });
    return card;
  }

  #ask() {
    const { parts } = this.#forms;
    /** @param {PartForm} form */
    const offer = (form) => {
      const element = button("", () => {
        dialog.close();
        this.#append(form);
      });
      fill(element, h("b", {}, form.title), h("span", {}, form.text));
      element.dataset.part = form.part;
      return element;
    };
    const sections = [...new Set(parts.map(({ section }) => section))].map((section) =>
      h(
        "section",
        { class: "rule-section" },
        h("h3", {}, t(`section.${section}`)),
        h("div", {}, ...parts.filter((form) => form.section === section).map(offer)),
      ),
    );
    const dialog = showDialog(t("make.add"), ...sections);
    dialog.className = "parts";
    dialog.querySelector("button")?.focus();
    dialog.scrollTop = 0;
  }

  /** @param {PartForm} form */
  #append({ part, keys }) {
    const rules = this.#owner.rules();
    let name = part;
    for (let n = 2; rules.some((rule) => rule.name === name); n++) name = `${part}-${n}`;
    const needed = keys.filter((key) => key.required).map((key) => [key.name, key.default]);
    this.#owner.change([...rules, { name, part, keys: Object.fromEntries(needed) }]);
    const card = this.#cards[rules.length];
    card.details.open = true;
    card.summary.focus();
    card.element.scrollIntoView({ block: "nearest" });
  }
}
