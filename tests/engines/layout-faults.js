// Lists what is wrong with the page as it is laid out now. Above all: would a tap reach each control?
() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const HEADINGS = "h1, h2, h3, th, td, dt, legend, summary, button, .button, nav a, label";
  const POINTS = [[0.5, 0.5], [0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
  const SMALLEST_TEXT = 12;
  const root = document.documentElement;
  const scope = document.querySelector("dialog[open], details[name][open] > :not(summary)") ?? document.body;
  const boxOf = (element) => element.getBoundingClientRect();
  const nameOf = (element) => element?.cloneNode().outerHTML.replace(/<\/.*/, "").slice(0, 110) ?? "the screen's edge";

  function isShown(element) {
    const folded = (element.closest("summary")?.parentElement ?? element).parentElement.closest("details:not([open])");
    const visible = element.getClientRects().length && getComputedStyle(element).visibility === "visible";
    return visible && !folded && !element.closest(".unseen");
  }

  const shown = (selector) => [...scope.querySelectorAll(selector)].filter(isShown);

  // On a desktop, WebKit lays a scroll bar over the content's edge. A phone's takes no taps.
  const isScrollBar = (hit, x) =>
    hit && getComputedStyle(hit).overflowY === "auto" && hit.scrollHeight > hit.clientHeight && x > boxOf(hit).right - 24;

  function controlFault(control) {
    control.scrollIntoView({ block: "center", inline: "nearest" });
    // A link in a sentence has a box for each line.
    const boxes = [...control.getClientRects()].filter((box) => box.width >= 1 && box.height >= 1);
    if (!boxes.length) return "has no size";
    for (const box of boxes) {
      for (const [across, down] of POINTS) {
        const x = box.left + across * box.width;
        const hit = document.elementFromPoint(x, box.top + down * box.height);
        const reaches = [control, ...(control.labels ?? [])].some((target) => target.contains(hit));
        if (!reaches && !isScrollBar(hit, x)) return `is under ${nameOf(hit)}`;
      }
    }
    const row = control.closest("tr");
    return row && boxOf(control).height > boxOf(row).height + 2 ? "is taller than its row" : "";
  }

  function cardFault(card) {
    const { width, height } = boxOf(card);
    if (width < 10 || height < 20) return `measures ${width} by ${height}`;
    const [rank, suit] = [".card__rank", ".card__suit"].map((part) => boxOf(card.querySelector(part)));
    if (Math.max(rank.right, suit.right) > boxOf(card).right + 1) return "is narrower than its index";
    // Not its box, which is wider when the card is turned.
    const across = card.offsetWidth;
    return rank.height < across / 4 || suit.width < across / 6 ? "has its index too small" : "";
  }

  // A hyphen is a fair place to break, so only runs of letters count.
  function wordFault(heading) {
    const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      if (text.parentElement.closest(".unseen")) continue;
      for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}[!?.,:…]*/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const lines = [...range.getClientRects()].filter((box) => box.width >= 1);
        if (lines.some((box) => box.top > lines[0].top + box.height / 2)) return `breaks inside "${word}"`;
        const isCut = getComputedStyle(text.parentElement).overflowX !== "visible" || getComputedStyle(heading).overflowX !== "visible";
        const spills = (box) => box.left < boxOf(heading).left - 2 || box.right > boxOf(heading).right + 2;
        if (!isCut && lines.some(spills)) return `is narrower than "${word}"`;
      }
    }
    return "";
  }

  const hasText = (element) => boxOf(element).width > 1 && [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const channelsOf = (colour) => colour.match(/[\d.]+/g).map(Number);

  // Paper's ink without paper under it. axe cannot judge that, since the felt is a gradient.
  function darkTextFault(element) {
    if (element.matches("[aria-hidden=true]")) return ""; // Part of a drawing.
    for (let under = element; under !== document.body; under = under.parentElement) {
      const { backgroundColor, backgroundImage } = getComputedStyle(under);
      if ((channelsOf(backgroundColor)[3] ?? 1) > 0.5 || backgroundImage !== "none") return "";
    }
    return Math.max(...channelsOf(getComputedStyle(element).color).slice(0, 3)) < 200 ? "has dark text on the felt" : "";
  }

  // A chart's text is scaled with its drawing.
  function smallTextFault(element) {
    const matrix = element.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    return size < SMALLEST_TEXT - 0.01 ? `has text of ${size.toFixed(1)} px` : "";
  }

  const faultsOf = (selector, judge) =>
    shown(selector).map((element) => [nameOf(element), judge(element)]).filter(([, fault]) => fault).map((pair) => pair.join(" "));

  const scrolled = [scrollX, scrollY];
  const faults = [...faultsOf(CONTROLS, controlFault), ...faultsOf(".card", cardFault), ...faultsOf(HEADINGS, wordFault)];
  faults.push(...new Set(faultsOf("*", (element) => hasText(element) && (smallTextFault(element) || darkTextFault(element)))));
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  if (scope.matches("dialog") && scope.scrollWidth > scope.clientWidth) faults.push("the dialog scrolls sideways");
  scrollTo(...scrolled);
  return faults;
}
