// The dialogs behind the menu.

import { button, byId, fill, html } from "./dom.js";
import { about } from "./engine.js";
import { chooseFile, link, load, savePicture, saveSgf, show } from "./files.js";
import { LANGUAGES, t } from "./language.js";
import { report, tell } from "./notice.js";
import { goban } from "./stage.js";
import { here } from "./study.js";
import { plainGame } from "./tree.js";
import { action, field, fields, hint, row, select, setting, terms, valueIn } from "./widgets.js";

/** @import { Choice } from "./widgets.js" */

const ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1252"];
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** What was typed to be opened, until it has been. */
let draft = "";

dialog.onmousedown = (event) => {
  if (event.target === dialog) dialog.close();
};

/** @param {string} title @param {import("./dom.js").Child[]} content */
function ask(title, ...content) {
  const close = button("✕", () => dialog.close(), { id: "close", "aria-label": t("close") });
  fill(dialog, html("div", {}, html("h2", { id: "question" }, title, close), ...content));
  dialog.ariaLabel = title;
  if (!dialog.open) dialog.showModal();
}

/** An action that closes the dialog, so that its outcome shows. @param {() => unknown} act */
const closing = (act) => async () => {
  dialog.close();
  try {
    await act();
  } catch (error) {
    report(error);
  }
};

const rules = () => terms(about?.rules ?? [here.tree.head.rule]);

/** @returns {Choice[]} */
function sizes() {
  const [least, most] = about?.sizes ?? [here.tree.head.size, here.tree.head.size];
  return Array.from({ length: most - least + 1 }, (_, n) => [String(least + n), `${least + n}×${least + n}`]);
}

export function newDialog() {
  const rule = select("rule", rules(), here.tree.head.rule);
  const size = select("size", sizes(), String(here.tree.head.size));
  const create = () => show([plainGame({ rule: rule.value, size: Number(size.value) })]);
  ask(
    t("new"),
    fields(field(t("rule"), rule), field(t("size"), size)),
    hint(t("undoBringsBack")),
    action("create", closing(create), { class: "primary", autofocus: true }),
  );
}

export function openDialog() {
  const text = html(
    "textarea",
    { id: "text", rows: 4, placeholder: t("pasteHere"), "aria-label": t("theText") },
    draft,
  );
  text.oninput = (event) => {
    draft = valueIn(event);
  };
  /** @type {Choice} */
  const own = ["", t("automatic")];
  const rule = select("rule", [own, ...rules()], "");
  const size = select("size", [own, ...sizes()], "");
  const encoding = select("encoding", [own, ...terms(ENCODINGS)], "");
  const options = () => ({
    rule: rule.value || undefined,
    size: Number(size.value) || undefined,
    encoding: encoding.value || undefined,
  });
  const openText = async () => {
    if (await load(draft, options())) draft = "";
  };
  ask(
    t("open"),
    action(
      "chooseFile",
      closing(() => chooseFile((file) => load(file, options()))),
      { class: "primary" },
    ),
    hint(t("formats")),
    text,
    action("openText", closing(openText)),
    fields(field(t("rule"), rule), field(t("size"), size), field(t("encoding"), encoding)),
  );
}

export function saveDialog() {
  const address = html("input", { id: "link", readonly: true, value: link(), "aria-label": t("link") });
  address.onfocus = () => address.select();
  const copy = async () => {
    await navigator.clipboard.writeText(address.value);
    tell(t("copied"));
  };
  ask(
    t("save"),
    row(
      action("saveSgf", closing(saveSgf), { class: "primary" }),
      action(
        "savePicture",
        closing(() => savePicture(goban.element)),
      ),
    ),
    field(t("link"), address),
    action("copyLink", closing(copy)),
  );
}

export function settingsDialog() {
  /** @type {Choice[]} */
  const themes = [["light dark", t("automatic")], ...terms(["light", "dark"])];
  /** @type {[string, import("./language.js").Key][]} */
  const keys = [
    ["← → Home End", "keySteps"],
    ["↑ ↓", "keyVariations"],
    ["h 8 Enter", "keyType"],
    ["Shift+←↑↓→ Enter", "keyAim"],
    ["Space", "keyAnalyse"],
    ["Delete", "keyDelete"],
    ["Ctrl+Z Ctrl+Y", "keyUndo"],
  ];
  const keyRows = keys.flatMap(([names, meaning]) => [
    html("dt", {}, ...names.split(" ").map((name) => html("kbd", {}, name))),
    html("dd", {}, t(meaning)),
  ]);
  ask(
    t("settings"),
    fields(
      setting("language", t("language"), Object.entries(LANGUAGES), settingsDialog),
      setting("theme", t("theme"), themes),
      setting("numbers", t("numbers"), terms(["on", "off"])),
    ),
    html("dl", { id: "keys" }, ...keyRows),
    about && hint(t(about.native ? "aboutNative" : "aboutBrowser", about.version, about.threads)),
  );
}
