import { mendAddress } from "./addresses.js";
import { aborted, Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { saveDrafts } from "./parts/autosave.js";
import { header } from "./parts/header.js";
import { notices, notify } from "./parts/notices.js";
import { keepFollowing } from "./teaching/follow-class.js";
import { loadTexts, t } from "./texts.js";

/** @typedef {(main: HTMLElement, name: string) => Promise<void>} Page */

/** @type {[RegExp, () => Promise<Page>][]} */
const PAGES = [
  [/^\/$/, async () => (await import("./pages/gallery.js")).galleryPage],
  [/^\/games\/?$/, async () => (await import("./pages/games.js")).gamesPage],
  [/^\/rules\/([^/]+)$/, async () => (await import("./pages/rules.js")).rulesPage],
  [/^\/learn\/([^/]+)$/, async () => (await import("./pages/learn.js")).learnPage],
  [/^\/puzzles\/([^/]+)$/, async () => (await import("./pages/puzzles.js")).puzzlesPage],
  [/^\/classes\/?$/, async () => (await import("./pages/classes.js")).classesPage],
  [/^\/classes\/(\w+)$/, async () => (await import("./pages/projector.js")).projectorPage],
  [/^\/class\/(\w+)$/, async () => (await import("./pages/pupil.js")).pupilPage],
  [/^\/game\/(\w+)$/, async () => (await import("./pages/game.js")).gamePage],
  [/^\/game\/(\w+)\/analysis$/, async () => (await import("./pages/analysis.js")).gameAnalysisPage],
  [/^\/analysis\/([^/]+)$/, async () => (await import("./pages/analysis.js")).positionPage],
  [/^\/editor\/([^/]+)$/, async () => (await import("./pages/editor.js")).editorPage],
  [/^\/make(?:\/([^/]*))?$/, async () => (await import("./pages/make.js")).makePage],
  [/^\/host$/, async () => (await import("./pages/host.js")).hostPage],
  [/^\/lab(?:\/(.*))?$/, async () => (await import("./pages/lab.js")).labPage],
  [/^\/wear\/([^/]+)$/, async () => (await import("./pages/wear.js")).wearPage],
  [/^\/survey(?:\/(.*))?$/, async () => (await import("./pages/survey.js")).surveyPage],
];

// A refusal that nothing else deals with is shown; an aborted request was no longer wanted.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) notify(event.reason.message);
  if (event.reason instanceof Refusal || aborted(event.reason)) event.preventDefault();
});
// A page that the Back button brings out of the browser's cache may show a game as it no longer is.
addEventListener("pageshow", (event) => event.persisted && location.reload());

mendAddress();
const [pattern, load] = PAGES.find(([path]) => path.test(location.pathname)) ?? [];
const [page] = await Promise.all([load?.(), loadTexts()]);
const main = h("main", { id: "main", tabindex: -1 });
document.body.append(header(), main, notices);
keepFollowing();
try {
  if (!page) throw new Refusal(t("trouble.no_page"), 404);
  await saveDrafts();
  await page(main, decodeURIComponent(pattern?.exec(location.pathname)?.[1] ?? ""));
  document.getElementById(location.hash.slice(1))?.scrollIntoView(); // it was not there on loading
} catch (error) {
  if (error instanceof Refusal || error instanceof URIError) {
    const why = error instanceof Refusal ? error.message : t("trouble.no_page");
    const home = h("a", { class: "button primary", href: "/" }, t("trouble.to_gallery"));
    main.className = "empty";
    fill(main, h("h1", {}, t("trouble.title")), h("p", {}, why), home);
  } else if (!aborted(error)) throw error;
}
