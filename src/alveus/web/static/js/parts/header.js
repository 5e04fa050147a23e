import { h } from "../dom.js";
import { remembered } from "../remembered.js";
import { isHost, isShared } from "../roles.js";
import { language, languages, t } from "../texts.js";
import { addressCard } from "./address.js";
import { showDialog } from "./dialog.js";
import { icon, iconButton } from "./icons.js";

const theme = remembered("theme", "");

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (theme.get() || system) === "dark" ? "light" : "dark";
  theme.set(other === system ? "" : other);
  document.documentElement.dataset.theme = theme.get();
}

const YEAR = 365 * 24 * 60 * 60;

/** The server words the page, so the choice is kept in a cookie, where the server sees it. */
function languageSwitch() {
  const names = languages().map(([code, name]) =>
    h("option", { value: code, lang: code, selected: code === language }, name),
  );
  const select = h("select", { "aria-label": t("header.language") }, ...names);
  select.addEventListener("change", () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https
    document.cookie = `alveus-language=${select.value}; path=/; max-age=${YEAR}; samesite=lax`;
    location.reload();
  });
  return h("div", { class: "language" }, h("span", { "aria-hidden": "true" }, language), select);
}

/**
 * @param {string} href
 * @param {string} label
 */
const link = (href, label) =>
  h("a", { href, "aria-current": `/${location.pathname.split("/")[1]}` === href && "page" }, label);

/** The server's address, large enough for a projector. */
async function showServerAddress() {
  showDialog(t("share.everybody"), await addressCard("/")).className = "poster";
}

/** On a narrow screen the links are a menu, and this opens it. */
function menuButton() {
  const attributes = {
    class: "bare menu",
    "aria-label": t("header.menu"),
    "aria-controls": "pages",
  };
  const button = h("button", { type: "button", ...attributes }, icon("menu"));
  /** @param {boolean} open */
  const show = (open) => button.setAttribute("aria-expanded", String(open));
  show(false);
  document.documentElement.addEventListener("click", (event) =>
    show(event.composedPath().includes(button) && button.ariaExpanded === "false"),
  );
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || button.ariaExpanded === "false") return;
    show(false);
    button.focus();
  });
  return button;
}

export function header() {
  const src = new URL("../../icon.svg", import.meta.url).href;
  const mark = h("img", { src, alt: "", width: 26, height: 26 });
  return h(
    "header",
    { class: "masthead" },
    h("a", { class: "skip", href: "#main" }, t("header.skip")),
    h("a", { class: "brand", href: "/" }, mark, t("header.name")),
    menuButton(),
    h(
      "nav",
      { id: "pages" },
      link("/", t("header.gallery")),
      link("/games", t("header.games")),
      link("/make", t("header.make")),
      isHost && link("/classes", t("class.title")),
      isHost && link("/lab", t("header.lab")),
      link("/survey", t("header.survey")),
    ),
    languageSwitch(),
    isShared && iconButton("code", t("share.everybody"), showServerAddress),
    iconButton("theme", t("header.theme"), switchTheme),
  );
}

/** @param {string} title */
export function setPageTitle(title) {
  document.title = t("header.title", { title });
}
