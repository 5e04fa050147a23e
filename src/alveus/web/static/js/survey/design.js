/** @import { SketchGame } from "#server" */
/** @import { Limits, Settings } from "./drawing-format.js" */
/** @import { Drawing } from "./drawings.js" */
import { api, firstOf, LatestTask } from "../api.js";
import { fill, h, svgImage } from "../dom.js";
import { handBoard, makerAddress, takeBoard } from "../making/draft.js";
import { notify } from "../parts/notices.js";
import { optionsForm } from "../parts/options.js";
import { isHost } from "../roles.js";
import { language, t } from "../texts.js";
import { aside, boardActions, downloadRuleset, saveBoard } from "./board-actions.js";
import { Canvas } from "./canvas.js";
import { button, field } from "./controls.js";
import { DrawingManager } from "./drawing-manager.js";
import { listenToKeys, listenToPointers } from "./gestures.js";
import { askScale, askStraightened, centimetres } from "./measuring.js";
import { Pen } from "./pen.js";
import { photoControls } from "./photo.js";
import { asDrawing } from "./redrawn.js";
import { toolbar } from "./toolbar.js";

const BETWEEN_CHANGES = 100; // milliseconds after one, before the server is asked

/**
 * @param {Settings} settings
 * @param {"squared" | "crossings" | "even"} name
 * @param {() => unknown} changed
 */
function toggle(settings, name, changed) {
  const input = h("input", { type: "checkbox", role: "switch", checked: settings[name] });
  input.addEventListener("change", () => {
    settings[name] = input.checked;
    changed();
  });
  return { input, element: h("label", { class: "switch" }, input, t(`design.${name}`)) };
}

/**
 * @param {Settings} settings
 * @param {"title" | "width"} name
 * @param {import("../dom.js").Attributes} attributes
 * @param {() => unknown} changed
 */
function typed(settings, name, attributes, changed) {
  const input = h("input", { ...attributes, value: settings[name], autocomplete: "off" });
  input.addEventListener("input", () => {
    settings[name] = input.value;
    changed();
  });
  return { input, element: field(t(`design.${name}`), input) };
}

/**
 * The width as a number. One that cannot be read is sent as 0, which the server explains.
 * @param {Settings} settings
 */
const widthOf = ({ width }) => (width.trim() ? centimetres(width) : null);

/**
 * The width of what is drawn, as it would be typed.
 * @param {import("./sketch.js").Sketch} sketch
 * @param {number} scale
 */
function measuredWidth({ points }, scale) {
  const xs = points.map(({ x }) => x);
  const width = scale * (Math.max(...xs) - Math.min(...xs));
  const form = { maximumFractionDigits: 1, useGrouping: false };
  return width > 0 ? width.toLocaleString(language, form) : "";
}

/**
 * The canvas and the controls for one drawing.
 * @param {Drawing} drawing
 * @param {DrawingManager} manager
 * @param {SketchGame[]} games
 * @param {Limits} most
 * @param {AbortSignal} signal says when another drawing has taken its place
 * @param {string | null} making the key of the game that is being made, if this is to be its board
 */
function designer(drawing, manager, games, most, signal, making) {
  const { history, settings } = drawing;
  const canvas = new Canvas();
  const pen = new Pen(canvas, history, settings, most, changed);
  const game = () => games.find(({ key }) => key === settings.game) ?? games[0];
  const [summary, options] = [h("p", { class: "aside" }), h("div")];
  const [plate, fault] = [h("div", { class: "plate" }), h("p", { role: "status" })];
  const actions = h("fieldset", { class: "buttons", disabled: true });
  const asking = new LatestTask();
  /** @type {{ key: string, form: ReturnType<typeof optionsForm> } | null} */
  let offered = null;
  let timer = 0;
  pen.sides = game().setsUp && making === null ? game().sides : null;
  const bar = toolbar(pen, signal);

  const scaled = aside(t("design.scaled"));
  const width = typed(settings, "width", { inputmode: "decimal", maxlength: 12 }, () => {
    delete settings.scale;
    changed();
  });

  function measure() {
    const { scale } = settings;
    if (scale) width.input.value = settings.width = measuredWidth(history.now, scale);
    scaled.hidden = !scale;
  }

  function changed() {
    measure();
    manager.save(drawing);
    bar.update();
    asking.begin();
    clearTimeout(timer);
    timer = setTimeout(ask, BETWEEN_CHANGES);
  }

  /** @param {boolean} withRules */
  function request(withRules) {
    const [{ key }, { title, bend, even }] = [game(), settings];
    const chosen = { options: settings.options[key] ?? {}, width: widthOf(settings) };
    return { ...pen.sketch, ...chosen, game: withRules ? key : null, title, bend, even };
  }

  async function giveRules() {
    const { board, fault: why } = await api.post("/survey/sketch", request(false));
    if (board) handBoard(makerAddress(making ?? ""), board);
    else notify(why ?? "", { passing: true });
  }

  async function ask() {
    clearTimeout(timer);
    const { key, summary: words } = game();
    const wanted = firstOf(signal, asking.begin());
    const outcome = await api.post("/survey/sketch", request(making === null), {}, wanted);
    pen.learn(outcome);
    summary.textContent = words;
    if (offered?.key !== key) {
      const form = optionsForm(outcome.options, (values) => {
        settings.options = { ...settings.options, [key]: values };
        changed();
      });
      offered = { key, form };
      fill(options, form.element);
    }
    offered.form.update(outcome.options);
    fill(plate, outcome.svg && svgImage(outcome.svg, t("design.preview")));
    plate.hidden = !outcome.svg;
    fault.className = pen.sketch.points.length < 3 ? "aside" : "problem warning";
    if (fault.textContent !== (outcome.fault ?? "")) fault.textContent = outcome.fault ?? "";
    actions.disabled = !outcome.file && !outcome.board;
    return outcome;
  }

  /** The file of the design as it is at this moment, however lately it was changed. */
  async function file() {
    const outcome = await ask();
    if (!outcome.file) throw new DOMException(outcome.fault, "AbortError");
    return outcome.file;
  }

  async function save() {
    await saveBoard(await file());
    notify(t("design.saved"), { passing: true });
  }

  const choices = games.map(({ key, title }) =>
    h("option", { value: key, selected: key === game().key }, title),
  );
  const rules = h("select", {}, ...choices);
  rules.addEventListener("change", () => {
    settings.game = rules.value;
    pen.sides = game().setsUp ? game().sides : null;
    changed();
  });
  const angle = h("span");
  const bend = h("input", { type: "range", min: 0, max: 80, step: 5, value: settings.bend });
  bend.addEventListener("input", () => {
    settings.bend = Number(bend.value);
    angle.textContent = t("design.bend", { degrees: settings.bend });
    changed();
  });
  angle.textContent = t("design.bend", { degrees: settings.bend });

  function underlay() {
    canvas.underlay(drawing.photograph, settings.squared);
    manager.save(drawing);
  }
  const squared = toggle(settings, "squared", underlay);

  /** @param {string | null} shown */
  function exchange(shown) {
    drawing.photograph = shown;
    squared.input.checked = settings.squared = !shown;
    delete settings.scale;
    measure();
    underlay();
  }

  const photograph = photoControls(drawing.photograph, exchange, {
    async straighten(shown) {
      const content = await askStraightened(drawing, shown);
      if (!content) return;
      notify(t("design.straighten.done"), { passing: true });
      await manager.add(content);
    },
    async scale(shown) {
      settings.scale = (await askScale(shown)) ?? settings.scale;
      changed();
    },
  });

  if (making !== null) fill(actions, button(t("make.use_board"), giveRules, "primary"));
  else {
    fill(
      actions,
      ...(isHost
        ? [...boardActions(async () => saveBoard(await file())), button(t("design.save"), save)]
        : []),
      button(t("survey.use.file"), async () => downloadRuleset(await file())),
    );
  }
  listenToPointers(canvas, pen);
  listenToKeys(canvas, pen);
  bar.update();
  measure();
  canvas.underlay(drawing.photograph, settings.squared);
  plate.hidden = true;
  ask(); // the drawing is the browser's own, so it is shown without waiting for the server
  const keys = h("p", { class: "aside", id: "design-keys" }, t("design.keys"));
  const back = h("a", { href: makerAddress(making ?? "") }, t("make.back"));
  const forGame = [h("h2", {}, t("header.make")), fault, actions, h("p", { class: "links" }, back)];
  return [
    h("div", { class: "easel" }, bar.element, canvas.element, bar.how, keys),
    making !== null && h("section", { class: "setup" }, ...forGame),
    h(
      "section",
      { class: "setup" },
      h("h2", {}, t("design.drawing")),
      manager.controls,
      ...photograph,
      squared.element,
      toggle(settings, "crossings", changed).element,
      toggle(settings, "even", changed).element,
      h("label", { class: "bend" }, angle, bend),
      aside(t("design.colours")),
    ),
    making === null &&
      h(
        "section",
        { class: "setup" },
        h("h2", {}, t("design.game")),
        h("div", {}, field(t("design.rules"), rules), summary),
        button(t("make.own_rules"), giveRules),
        h(
          "div",
          { class: "fields" },
          typed(settings, "title", { maxlength: 100 }, changed).element,
          width.element,
        ),
        scaled,
        plate,
        fault,
        actions,
        aside(t(isHost ? "survey.use.kept" : "design.guest")),
        h("details", {}, h("summary", {}, t("rules.options")), options),
      ),
  ];
}

export async function designPart() {
  const { games, ...most } = await api.get("/survey/sketch");
  const query = new URLSearchParams(location.search);
  const [board, ruleset] = [takeBoard(), query.get("from")];
  const [element, showing] = [h("div", { class: "designing" }), new LatestTask()];
  const manager = new DrawingManager(most, (drawing) => {
    const focused = document.activeElement;
    fill(element, ...designer(drawing, manager, games, most, showing.begin(), query.get("for")));
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  });
  if (board || ruleset) {
    const given = await api.post("/survey/redraw", board ? { board } : { ruleset: ruleset ?? "" });
    await manager.beginWith(asDrawing(given));
    if (ruleset) history.replaceState(history.state, "", location.pathname);
  } else await manager.begin();
  return h("div", {}, manager.unreadable, element);
}
