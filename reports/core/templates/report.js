"use strict";
// A click on a heading sorts its table; a second click reverses it. Cells with no number come last.
{
  const MOST_ROWS_PRINTED = 40;
  const words = new Intl.Collator(undefined, { numeric: true });
  const numberIn = (text) => parseFloat(text.replaceAll(",", "").replaceAll("−", "-").match(/-?\d*\.?\d+/));

  const sortBy = (heading) => {
    const body = heading.closest("table").tBodies[0];
    const isNumeric = heading.classList.contains("number");
    const was = heading.getAttribute("aria-sort");
    const sign = (was ? was === "ascending" : isNumeric) ? -1 : 1;
    const rows = [...body.rows].map((row) => {
      const text = row.cells[heading.cellIndex].textContent;
      return { row, text, value: isNumeric ? numberIn(text) : NaN };
    });
    rows.sort((a, b) =>
      isNaN(a.value) - isNaN(b.value) || sign * (isNaN(a.value) ? words.compare(a.text, b.text) : a.value - b.value));
    body.append(...rows.map(({ row }) => row));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  };

  for (const heading of document.querySelectorAll("thead th")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortBy(heading));
  }

  let openedToPrint = [];
  addEventListener("beforeprint", () => {
    openedToPrint = [...document.querySelectorAll("details:not([open])")]
      .filter((fold) => fold.querySelectorAll("tbody tr").length <= MOST_ROWS_PRINTED);
    for (const fold of openedToPrint) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of openedToPrint) fold.open = false;
  });
}
