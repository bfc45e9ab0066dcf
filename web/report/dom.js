// Builds elements. Strings only ever become text nodes, so nothing from a mod can become markup.

/** Stands in for a backtick of a name. No text from a mod holds it. */
const OWN_BACKTICK = "\0";

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string | null)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== null));
  return element;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {...(Node | string | null)} children
 */
export function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.addEventListener("click", () => onClick());
  return element;
}

/** @type {(label: string, text: () => string) => HTMLElement} */
export function copyButton(label, text) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      element.textContent = "Copied";
    } catch {
      element.textContent = "The browser does not allow copying";
    }
    setTimeout(() => (element.textContent = label), 2000);
  };
  const element = button("action", copy, label);
  return element;
}

/**
 * Notes what has the keyboard. If that is gone when the function which it gives is called, the
 * keyboard goes to the button that has taken its place, or else to the list or the map.
 */
export function keepFocus() {
  const old = document.activeElement ?? document.body;
  const holder = old.parentElement?.closest("[id]");
  /** @param {Element} element */
  const isUsable = (element) => element.checkVisibility() && !element.matches(":disabled");
  return () => {
    if (isUsable(old) || ![old, document.body].some((it) => it === document.activeElement)) return;
    const twins = [...(holder?.querySelectorAll("button") ?? [])].filter((it) => it.textContent === old.textContent);
    [...twins, byId("list"), byId("overlay")].find(isUsable)?.focus({ preventScroll: true });
  };
}

/**
 * Text in which what stands between backticks is set as code.
 * @param {string} text
 * @param {string[]} literals Names whose backticks are text.
 */
export function prose(text, literals = []) {
  for (const name of literals) text = text.split(name).join(name.replaceAll("`", OWN_BACKTICK));
  const parts = text.split(/`([^`]*)`/).map((part) => part.replaceAll(OWN_BACKTICK, "`"));
  return parts.map((part, index) => (index % 2 ? make("code", "", part) : part));
}

/** @type {(number: number) => string} */
export const figure = new Intl.NumberFormat("en-US").format;

/** @type {(number: number, noun: string) => string} */
export function counted(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Whether a key is the browser's own shortcut, such as Ctrl and plus.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Reads what `embed::pack` wrote.
 * @param {string} packed
 */
export function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
