// Small helpers. Text only ever enters the page through textContent, never as markup.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** A button, input or select, for the properties that they share. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll(selector)]);

/** Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element | null} element @param {string} text */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @param {string} tag @param {string} text @param {Element[]} children */
export function html(tag, text, ...children) {
  const element = Object.assign(document.createElement(tag), { textContent: text });
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** A button in a dialog's list, which closes the dialog. @param {string} title @param {string} detail @param {() => void} choose */
export function listEntry(title, detail, choose) {
  const button = html("button", "", html("span", title), html("small", detail));
  button.onclick = () => {
    button.closest("dialog")?.close();
    choose();
  };
  return button;
}

/** @param {string} question @param {string} yes @param {() => void} act */
export function confirmFirst(question, yes, act) {
  const box = dialog("confirm-dialog");
  setText(byId("confirm-title"), question);
  setText(byId("confirm-yes"), yes);
  box.returnValue = "";
  box.onclose = () => box.returnValue && act();
  box.showModal();
}

/** Gives a list this many children and keeps those that it has, so that focus and a click in progress survive.
 * @param {Element} list @param {number} count @param {() => Element} make */
export function resize(list, count, make) {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(make());
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

/** The place among a list's children of the one that an event happened in, or -1.
 * @param {Element} list @param {Event} event */
export const indexIn = (list, event) => [...list.children].findIndex((child) => event.composedPath().includes(child));

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {string} id @param {number[]} values @param {number} usual @param {(value: number) => string} name */
export const fillSelect = (id, values, usual, name) =>
  byId(id).append(...values.map((value) => new Option(name(value), `${value}`, false, value === usual)));

/** @param {string} input @param {string} button @param {string} done What the button then says. */
export async function copyText(input, button, done) {
  field(input).select();
  try {
    await navigator.clipboard.writeText(field(input).value);
  } catch {
    // Over plain HTTP to another machine there is no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  const [shown, words] = [byId(button), byId(button).textContent];
  shown.textContent = done;
  if (words !== done) setTimeout(() => (shown.textContent = words), 1500);
}

/** The second half of a double tap must not hit what the first has brought under the finger, such as a dialog. */
export function ignoreStrayTaps() {
  const [SOON_MS, NEAR_PIXELS] = [400, 16];
  /** @type {{ event: MouseEvent, control: unknown } | undefined} */
  let last;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const control = event.target.closest("label, button, #board, #tree, #toast") ?? event.target;
    const isEcho =
      last &&
      event.timeStamp - last.event.timeStamp < SOON_MS &&
      Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < NEAR_PIXELS;
    if (isEcho && control !== last?.control) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      last = { event, control };
    }
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}
