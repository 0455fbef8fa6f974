// The command box, its suggestions and its hint. The server reads the line; this only shows what it says.
import { element, find } from "./dom.js";

const NOTHING = { about: "", offers: [] };
const [box, offers, hint, filePicker] = ["#box", "#offers", "#hint", "#file"].map(find);

export function showHint(words, gently) {
  Object.assign(hint, { textContent: words ?? "", hidden: !words, className: gently ? "gentle" : "" });
}

// `send(line, upload)` gives the server's answer, and `suggest(line, stillWanted)` its suggestions.
// Returns `write(line)`, which fills the box.
export function startComposer({ send, suggest }) {
  let shown = [];
  let highlighted = -1;
  let upload = null;
  let awaitingFile = "";
  let edition = 0;

  function write(line) {
    box.value = line;
    box.focus();
    edited();
  }

  async function edited() {
    box.style.height = "";
    box.style.height = `${box.scrollHeight}px`;
    showHint(null);
    highlight(-1);
    if (!box.value) return close();
    const mine = ++edition;
    const found = await suggest(box.value, () => mine === edition);
    if (mine === edition) list(found ?? NOTHING);
  }

  function close() {
    edition += 1;
    list(NOTHING);
  }

  function list(found) {
    shown = found.offers;
    find("#about").textContent = found.about;
    find("#suggestions").hidden = !found.about && !shown.length;
    box.ariaExpanded = shown.length > 0;
    const draw = (offer, position) =>
      element(
        `div.${offer.kind}-offer`,
        { id: `offer-${position}`, role: "option", title: offer.detail, onclick: () => pick(offer) },
        element("b", {}, offer.label),
        offer.kind === "command" && element("small", {}, offer.detail),
      );
    offers.replaceChildren(...shown.map(draw));
    offers.scrollTop = 0;
    highlight(-1);
  }

  function highlight(position) {
    highlighted = position;
    [...offers.children].forEach((node, n) => (node.ariaSelected = n === position));
    offers.children[position]?.scrollIntoView({ block: "nearest" });
    box.setAttribute("aria-activedescendant", offers.children[position]?.id ?? "");
  }

  function pick(offer) {
    if (offer.kind !== "file") return write(offer.line);
    awaitingFile = offer.line;
    filePicker.click();
  }

  async function submit() {
    const [line, file] = [box.value, upload];
    if (!line.trim()) return write("/");
    write("");
    const answer = await send(line, file && line.includes(file[0]) ? file : null);
    if (answer && !answer.hint) return void (upload = null);
    // What was not sent goes back in the box, unless the next command is already being typed.
    const words = hint.textContent;
    if (!box.value) write(answer?.line ?? line);
    showHint(words, answer?.line);
  }

  box.oninput = edited;
  box.onblur = () => document.hasFocus() && close();
  box.onkeydown = (event) => {
    if (event.isComposing) return;
    const completing = highlighted >= 0 || (shown.length && !box.value.endsWith(" "));
    if (event.key === "Enter") highlighted >= 0 ? pick(shown[highlighted]) : submit();
    else if (event.key === "Tab" && !event.shiftKey && completing) pick(shown[Math.max(highlighted, 0)]);
    else if (event.key === "ArrowDown" && shown.length) highlight((highlighted + 1) % shown.length);
    else if (event.key === "ArrowUp" && shown.length) highlight((highlighted > 0 ? highlighted : shown.length) - 1);
    else if (event.key === "Escape") close(), showHint(null);
    else return;
    event.preventDefault();
  };
  filePicker.onchange = () => {
    const [file] = filePicker.files;
    const reader = new FileReader();
    reader.onload = () => {
      upload = [file.name, reader.result.split(",")[1] ?? ""];
      filePicker.value = "";
      write(`${awaitingFile}${file.name} `);
    };
    if (file) reader.readAsDataURL(file);
  };
  find("#composer").onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  find("#list-commands").onclick = () => (box.value === "/" && shown.length ? write("") : write("/"));
  document.addEventListener("keydown", (event) => event.key === "/" && !find("dialog").open && box.focus());
  hint.onclick = () => showHint(null);
  // These leave the focus in the box, and so a phone's keyboard open.
  for (const part of ["#above-box", "#send", "#list-commands"]) find(part).onmousedown = (event) => event.preventDefault();
  return { write };
}
