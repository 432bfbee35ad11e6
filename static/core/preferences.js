// This browser's preferences, mirrored as data attributes on <html> for styles and scripts.
// A field with data-preference="NAME" shows and changes one.
(() => {
  const DEFAULTS = { theme: "auto", colours: "two", queen: "q", pace: "1", autoplay: "off", guidance: "first", faces: "classic", sound: "on", reactions: "on" };
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");

  function stored(name) {
    try {
      return localStorage.getItem(`batak.${name}`);
    } catch {
      return null; // Storage is switched off: preferences last for the page.
    }
  }

  function applyTheme() {
    const { theme } = root.dataset;
    root.toggleAttribute("data-dark", theme === "dark" || (theme === "auto" && systemDark.matches));
  }

  function showInFields() {
    for (const field of document.querySelectorAll("[data-preference]")) {
      field.checked = field.value === root.dataset[field.dataset.preference];
    }
  }

  function load() {
    for (const [name, fallback] of Object.entries(DEFAULTS)) root.dataset[name] = stored(name) ?? fallback;
    applyTheme();
    showInFields();
  }

  document.addEventListener("change", ({ target }) => {
    const name = target.dataset.preference;
    if (!name) return;
    root.dataset[name] = target.value;
    applyTheme();
    localStorage.setItem(`batak.${name}`, target.value);
  });
  document.addEventListener("DOMContentLoaded", showInFields);
  document.addEventListener("htmx:afterSwap", showInFields);
  systemDark.addEventListener("change", applyTheme);
  addEventListener("pageshow", load);
  root.classList.add("scripted");
  load();
})();
