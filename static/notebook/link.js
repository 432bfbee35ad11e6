// Downloading the link's file counts as saving it. A GET writes nothing, so this tells the server.

document.getElementById("save-link")?.addEventListener("click", () => {
  const { form, name, value } = document.getElementById("link-saved");
  const fields = new URLSearchParams(new FormData(form));
  fields.set(name, value);
  navigator.sendBeacon(form.action, fields);
});
