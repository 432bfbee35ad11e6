// A page's Print button, which is hidden until it can work.

function offerPrinting() {
  const button = document.getElementById("print");
  if (button) Object.assign(button, { hidden: false, onclick: () => print() });
}

document.addEventListener("htmx:afterSwap", offerPrinting);
offerPrinting();
