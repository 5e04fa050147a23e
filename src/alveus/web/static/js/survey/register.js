/** @import { RegisterListing, UnreadRegister } from "#server" */
/** @import { Correct } from "./corrections.js" */
/** @import { Glossary } from "./glossary.js" */
import { api, LatestTask, Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { confirm } from "../parts/dialog.js";
import { announce } from "../parts/notices.js";
import { t } from "../texts.js";
import { aside } from "./board-actions.js";
import { button, chooser, download, refill } from "./controls.js";
import { problemList } from "./corrections.js";
import { findBrowser, lastFind } from "./find-browser.js";
import {
  designQuestion,
  glossaryForm,
  NOTHING_SAID,
  recall,
  remember,
  systemQuestion,
} from "./glossary.js";
import { stored } from "./indexed-db.js";

/**
 * @typedef {object} Source a file
 * @property {string} name
 * @property {ArrayBuffer} data
 * @property {Glossary} [glossary] what its user has said of it
 * @property {string} [headings] as they read when nothing is said
 * @property {"here" | "downloaded"} [corrections] where they are, if it has any
 */

/** @type {ReturnType<typeof stored<Source>>} */
const lastSource = stored("register");

/**
 * @param {Source | null} source none for the sample
 * @param {AbortSignal} signal
 * @returns {Promise<RegisterListing | UnreadRegister>}
 */
function read(source, signal) {
  if (!source) return api.get("/survey/sample", {}, signal);
  const { column, term, encoding, crs } = source.glossary ?? NOTHING_SAID;
  const params = { name: source.name, column, term, crs, encoding: encoding[0] };
  return api.post("/survey/register", new Blob([source.data]), params, signal);
}

/**
 * @param {Source} source
 * @param {string} sheet
 * @param {string[]} cell
 * @returns {Promise<Source>}
 */
async function corrected(source, sheet, cell) {
  const { column, encoding } = source.glossary ?? NOTHING_SAID;
  const params = { sheet, cell, column, encoding: encoding[0] };
  const { base64 } = await api.post("/survey/correct", new Blob([source.data]), params);
  const data = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer;
  return { ...source, data, corrections: "here" };
}

/** @param {RegisterListing | UnreadRegister} answer */
const headingsOf = (answer) =>
  JSON.stringify("fault" in answer ? answer.headings : answer.questions.columns.map((c) => c.name));

export async function registerPart() {
  const [columns, last] = await Promise.all([api.get("/survey/columns"), lastSource.get()]);
  const [about, body] = [h("div", { class: "about" }), h("div")];
  const fault = h("p", { class: "fault", role: "alert" });
  const asking = new LatestTask();
  const close = button(t("common.close"), () => turnTo(null));
  const save = button(t("register.download"), handOver);
  const [system, problems] = [h("div"), h("details", { class: "problems" })];
  /** @type {Source | null} */
  let shown = null;
  let isKept = true; // by the browser
  addEventListener("beforeunload", (event) => {
    if (shown?.corrections === "here" && !isKept) event.preventDefault();
  });

  const [question, form] = [h("div", { class: "question" }), h("div")];
  const meanings = h("details", { class: "glossary", hidden: true });
  fill(meanings, h("summary", {}, t("register.say")), form);

  /**
   * How a file is read again when its user has said something of it.
   * @param {Source} source
   */
  const saying = (source) => (/** @type {Glossary} */ glossary) => open({ ...source, glossary });

  /**
   * @param {Source} source
   * @returns {Correct}
   */
  const correcting = (source) => async (sheet, cells) => {
    element.disabled = true; // or a second correction would be made to the file without the first
    try {
      const changed = await corrected(source, sheet, cells);
      await open(changed);
      if (shown !== changed) return fault.textContent ?? "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error.message;
    } finally {
      element.disabled = false;
    }
    (problems.open && !problems.hidden ? problems.querySelector("button") : save)?.focus();
  };

  function handOver() {
    if (!shown) return;
    download(shown.name, shown.data);
    shown.corrections = "downloaded";
    lastSource.set(shown);
  }

  /** @param {Source | null} other */
  async function turnTo(other) {
    const mayLose = () => confirm(t("register.lose_question"), { yes: t("register.lose") });
    if (shown?.corrections !== "here" || (await mayLose())) await open(other);
  }

  /**
   * @param {Source | null} source
   * @param {RegisterListing} register
   */
  function show(source, register) {
    shown = source;
    const correct = source && correcting(source);
    const { count, element: list } = problemList(register.finds, correct);
    fill(problems, h("summary", {}, t("register.problems", { count })), list);
    fill(body, ...findBrowser(register, columns, correct));
    problems.hidden = !count;
    save.hidden = !source?.corrections;
    close.hidden = meanings.hidden = system.hidden = !source;
    if (!source) {
      fill(about, h("p", { class: "lead" }, t("survey.lead")), aside(t("survey.stays")));
      return;
    }
    const { questions, notices } = register;
    const glossary = source.glossary ?? NOTHING_SAID;
    const remarks = [
      ...(questions.encoding ? [t("register.guessed", { encoding: questions.encoding })] : []),
      ...(glossary.column.length + glossary.term.length ? [t("register.recalled")] : []),
    ];
    fill(about, h("h2", {}, source.name), ...[...remarks, ...notices].map(aside));
    refill(
      system,
      (questions.lacksSystem || glossary.crs) && systemQuestion(glossary, saying(source)),
    );
    refill(form, ...glossaryForm(questions, glossary, saying(source)));
  }

  /**
   * A file that cannot be read leaves the register that was open as it is.
   * @param {Source | null} source
   */
  async function open(source, anew = true) {
    const signal = asking.begin();
    fill(fault);
    fill(question);
    element.ariaBusy = "true";
    try {
      let answer = await read(source, signal);
      if (source && !source.glossary) {
        source.headings = headingsOf(answer);
        source.glossary = recall(source.name, source.headings);
        if (source.glossary) answer = await read(source, signal);
        if (anew && !("fault" in answer)) lastFind.set(0);
      }
      if ("fault" in answer) {
        fill(fault, answer.fault);
        fill(question, source && designQuestion(answer.headings, saying(source)));
        return;
      }
      if (anew) {
        isKept = !source?.glossary || remember(source.name, source.headings ?? "", source.glossary);
        if (!source) lastFind.set(0);
        if (!(await lastSource.set(source))) {
          isKept = false;
          await lastSource.set(null); // or a reload would bring back the register before it
        }
      }
      show(source, answer);
      if (source && !isKept)
        about.append(h("p", { class: "problem warning" }, t("register.unkept")));
      if (anew) announce(t("survey.boards", { count: answer.finds.length }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault.textContent = error.message;
    } finally {
      if (!signal.aborted) element.ariaBusy = "false";
    }
  }

  const file = chooser(t("survey.open"), ".csv,.tsv,.txt,.xlsx,.xlsm,.ods,.xls", async (chosen) =>
    turnTo({ name: chosen.name, data: await chosen.arrayBuffer() }),
  );
  file.classList.add("primary");
  const blank = { class: "button", href: "/api/survey/template", download: true };
  const buttons = [file, h("a", blank, t("survey.template")), save, close];
  const element = h(
    "fieldset",
    { class: "register" },
    h("div", { class: "source" }, about, h("div", { class: "buttons" }, ...buttons)),
    fault,
    question,
    system,
    meanings,
    problems,
    body,
  );
  await open(last, false);
  return element;
}
