// A menu's options and a form's fields, each in the page's one dialog.
import { element, find } from "./dom.js";

const PARAGRAPH = 2;
const MENU = 3;
const RADIO_GROUP = 21;
const dialog = find("dialog");
dialog.onmousedown = (event) => event.target === dialog && !dialog.querySelector(".field") && dialog.close();

// Not a <select>, which would send each option that an arrow key passes.
export function openMenu(menu, onPick) {
  const pick = (values) => {
    dialog.close();
    onPick(values);
  };
  const words = (option) => element("span", {}, option.label, option.description && element("small", {}, option.description));
  const [fewest, most] = [menu.min_values ?? 1, menu.max_values ?? 1];
  if (fewest === 1 && most === 1) {
    const choice = (option) =>
      element("button.choice", { type: "button", ariaCurrent: option.default, onclick: () => pick([option.value]) }, words(option));
    return open(menu.placeholder, menu.options.map(choice));
  }
  const boxes = menu.options.map(({ value, default: checked }) => element("input", { type: "checkbox", value, checked }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const done = element("button.primary", {}, "Done");
  const count = () => (done.disabled = ticked().length < fewest || ticked().length > most);
  const choices = menu.options.map((option, n) => element("label.choice", { onchange: count }, boxes[n], words(option)));
  count();
  open(menu.placeholder, choices, done, () => pick(ticked()));
}

export function openForm(form, onSubmit) {
  const fields = form.components.map((part) =>
    part.component ? { ...part.component, label: part.label, hint: part.description } : part.components[0],
  );
  open(form.title, fields.map(formField), element("button.primary", {}, "Submit"), async () => {
    const filled = new FormData(dialog.querySelector("form"));
    // A menu that was left empty is left out, as an unticked radio group is.
    const given = fields.filter((field) => !field.options || filled.get(field.custom_id));
    const answer = ({ type, custom_id }) => (type === MENU ? filled.getAll(custom_id) : filled.get(custom_id));
    const typed = dialog.firstChild;
    dialog.close();
    const sent = await onSubmit(Object.fromEntries(given.map((field) => [field.custom_id, answer(field)])));
    if (!sent || sent.hint) openAgain(typed);
  });
}

// The form comes back as it was left, so that nothing typed is lost.
function openAgain(form) {
  form.querySelector(".unsent")?.remove();
  form.firstChild.after(element("p.unsent", { role: "alert" }, `Not sent. ${find("#hint").textContent}`));
  dialog.replaceChildren(form);
  dialog.showModal();
}

function formField(field) {
  const hint = field.hint && element("small", {}, field.hint);
  if (field.type === RADIO_GROUP) return element("fieldset.field", {}, element("legend", {}, field.label), hint, radioButtons(field));
  return element("label.field", {}, field.label, hint, field.options ? dropDown(field) : textBox(field));
}

function textBox(field) {
  return element(field.style === PARAGRAPH ? "textarea" : "input", {
    name: field.custom_id,
    value: field.value ?? "",
    placeholder: field.placeholder ?? "",
    required: field.required ?? true,
    minLength: field.min_length ?? 0,
    maxLength: field.max_length ?? 4000,
    autocomplete: "off",
  });
}

function dropDown(field) {
  const options = field.options.map(({ label, value, default: selected }) => element("option", { value, selected }, label));
  const unchosen = element("option", { value: "" }, "Make a selection");
  return element("select", { name: field.custom_id, required: field.required ?? true }, unchosen, options);
}

function radioButtons(field) {
  const shared = { type: "radio", name: field.custom_id, required: field.required ?? true };
  return field.options.map(({ label, value, default: checked }) =>
    element("label.choice", {}, element("input", { ...shared, value, checked }), label),
  );
}

function open(title, parts, confirm, onConfirm) {
  const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const onsubmit = (event) => {
    event.preventDefault();
    onConfirm();
  };
  const heading = element("h2", { id: "dialog-title" }, title ?? "Make a selection");
  const body = element("div.parts", { onkeydown: moveBetweenChoices }, parts);
  dialog.replaceChildren(element("form", { onsubmit }, heading, body, element("div.row", {}, cancel, confirm)));
  dialog.showModal();
  body.querySelector("button, input, select, textarea").focus();
}

function moveBetweenChoices(event) {
  const choice = event.target.closest(".choice");
  const next = { ArrowDown: choice?.nextElementSibling, ArrowUp: choice?.previousElementSibling }[event.key];
  if (!next || event.target.type === "radio") return;
  event.preventDefault();
  (next.control ?? next).focus();
}
