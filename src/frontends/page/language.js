// The player's language. Every word on the page comes from its catalogue, which the terminal shares.

/** @import { Argument, Phrase, Point } from "./messages.js" */
import "./vendor/fluent.js";
import { all } from "./dom.js";
import { recall, remember } from "./local-storage.js";

export const LANGUAGES = {
  en: "English",
  zh: "简体中文",
  ja: "日本語",
  ru: "Русский",
  vi: "Tiếng Việt",
  cs: "Čeština",
};

/** @type {InstanceType<typeof FluentBundle.FluentBundle>} */
let bundle;
/** @type {(point: Point) => string} */
let nameOfPoint;

/** The one chosen in the menu, or else the browser's first that we have. */
function chosenLanguage() {
  const wanted = [recall("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0].toLowerCase());
  return wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** @param {string} code */
async function fetchCatalogue(code) {
  const response = await fetch(`locales/${code}.ftl`);
  if (!response.ok) throw new Error(`locales/${code}.ftl: status ${response.status}`);
  return { code, catalogue: await response.text() };
}

/** Fetches the one catalogue, and fills in the page's fixed words. @param {(point: Point) => string} label */
export async function loadLanguage(label) {
  // Offline, the static site has only the catalogue that it last used.
  const { code, catalogue } = await fetchCatalogue(chosenLanguage()).catch(() =>
    fetchCatalogue(recall("last-language") ?? "en"),
  );
  remember("last-language", code);
  bundle = new FluentBundle.FluentBundle(code, { useIsolating: false });
  bundle.addResource(new FluentBundle.FluentResource(catalogue));
  nameOfPoint = label;
  document.documentElement.lang = code;
  for (const element of all("[data-t], [data-label], [data-placeholder]")) {
    const { t: text, label: name, placeholder } = element.dataset;
    if (text) element.append(t(text));
    if (name) element.ariaLabel = t(name);
    if (name && element.matches("button, summary")) element.title = t(name);
    if (placeholder) Object.assign(element, { placeholder: t(placeholder), ariaLabel: t(placeholder) });
  }
  for (const group of all("optgroup")) group.setAttribute("label", group.ariaLabel ?? "");
}

/** @param {Argument} argument @returns {string | number} */
function value(argument) {
  if (typeof argument !== "object") return argument;
  if (Array.isArray(argument)) return argument.map(value).join(", ");
  return "id" in argument ? words(argument) : nameOfPoint(argument);
}

/** A message of the catalogue. @param {string} id @param {Record<string, Argument>} [args] */
export function t(id, args = {}) {
  const pattern = bundle.getMessage(id)?.value;
  if (!pattern) throw new Error(`there is no message ${id}`);
  return bundle.formatPattern(pattern, Object.fromEntries(Object.entries(args).map(([key, it]) => [key, value(it)])));
}

/** What the room has said. @param {Phrase} phrase */
export const words = ({ id, args }) => t(id, args);
