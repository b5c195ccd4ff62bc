// Keeps each tab's work in the browser's database. A new tab begins with the work that was kept last.

import { t } from "./language.js";
import { warn } from "./notice.js";

const TAB_KEY = "kagetsu-tab";
/** The work of older tabs is deleted. */
const MOST_TABS = 20;
/** Writing waits this long, so that a click is drawn first. */
const DELAY_MS = 40;

/** @type {IDBDatabase | undefined} */
let database;
let tab = "";
/** @type {Map<string, () => unknown>} */
const due = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} owner */
const partsOf = (owner) => IDBKeyRange.bound([owner], [owner, []]);

/** What was kept, by name, and whether it was this tab that kept it. */
export async function restore() {
  const opening = indexedDB.open("kagetsu", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("parts", { keyPath: ["tab", "name"] });
    opening.result.createObjectStore("tabs", { keyPath: "tab" });
  };
  database = await answer(opening);
  const own = sessionStorage.getItem(TAB_KEY);
  tab = own ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  sessionStorage.setItem(TAB_KEY, tab);

  const transaction = database.transaction(["parts", "tabs"], "readwrite");
  const [parts, tabs] = [transaction.objectStore("parts"), transaction.objectStore("tabs")];
  const known = (await answer(tabs.getAll())).sort((a, b) => b.time - a.time).map((each) => each.tab);
  const source = known.includes(tab) ? tab : known[0];
  const found = source ? await answer(parts.getAll(partsOf(source))) : [];
  if (source !== tab) for (const part of found) parts.put({ ...part, tab });
  tabs.put({ tab, time: Date.now() });
  for (const old of known.filter((each) => each !== tab).slice(MOST_TABS - 1)) {
    parts.delete(partsOf(old));
    tabs.delete(old);
  }
  return { kept: Object.fromEntries(found.map(({ name, value }) => [name, value])), isReload: own !== null };
}

/** Keeps a value soon. @param {string} name @param {() => unknown} value */
export function keep(name, value) {
  if (due.size === 0) setTimeout(flush, DELAY_MS);
  due.set(name, value);
}

function flush() {
  if (database && due.size > 0) {
    const transaction = database.transaction(["parts", "tabs"], "readwrite");
    transaction.onabort = () => warn(t("notKept"), [String(transaction.error)]);
    for (const [name, value] of due) transaction.objectStore("parts").put({ tab, name, value: value() });
    transaction.objectStore("tabs").put({ tab, time: Date.now() });
    transaction.commit();
  }
  due.clear();
}

addEventListener("beforeunload", flush);
document.addEventListener("visibilitychange", flush);
