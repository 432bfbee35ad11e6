// A whole notebook takes a while to read and to save: say so, and send the form only once.

const form = document.querySelector("form[data-busy]");
const button = form.querySelector(".button--main");
const label = button?.textContent;

function showBusy(busy) {
  if (!button) return;
  button.disabled = busy;
  button.textContent = busy ? form.dataset.busy : label;
}

form.addEventListener("submit", ({ submitter }) => showBusy(submitter?.name !== "cancel"));
addEventListener("pageshow", () => showBusy(false));

// Spare a phone the upload of a file that the server would refuse.
form.elements.file?.addEventListener("change", ({ target }) => {
  const tooLarge = target.files[0]?.size > Number(form.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? form.dataset.tooLarge : "");
  target.reportValidity();
});
