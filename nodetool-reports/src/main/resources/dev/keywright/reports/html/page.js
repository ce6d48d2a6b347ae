// Theme, navigation, sorting, filtering and copying. Text only ever reaches the page as textContent.
(() => {
  "use strict";
  const FILTER_FROM = 15;
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function setTheme(theme) {
    root.dataset.theme = theme;
    dispatchEvent(new Event("restyle"));
  }

  function followTheme() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const follow = () => setTheme(dark.matches ? "dark" : "light");
    let onScreen;
    follow();
    dark.addEventListener("change", () => root.classList.contains("printing") || follow());
    addEventListener("beforeprint", () => {
      onScreen = root.dataset.theme;
      root.classList.add("printing");
      setTheme("light");
    });
    addEventListener("afterprint", () => {
      root.classList.remove("printing");
      setTheme(onScreen);
    });
  }

  // Lists the sections in the masthead, and links each mention of a table to its section.
  function link() {
    const anchors = new Map();
    all("h2, summary").forEach((heading, index) => {
      heading.id = "part-" + index;
      anchors.set(heading.textContent, "#" + heading.id);
    });
    const nav = document.querySelector("nav");
    const sections = all("h2").map(({ id, textContent }) => ({ href: "#" + id, textContent }));
    nav.append(...sections.map((section) => element("a", section)));
    if (nav.scrollWidth > nav.clientWidth) {
      const menu = element("select", { ariaLabel: "Go to" });
      menu.append(new Option("Go to…", "#top"), ...sections.map((to) => new Option(to.textContent, to.href)));
      menu.addEventListener("change", () => document.querySelector(menu.value).scrollIntoView());
      nav.replaceChildren(menu);
    }
    for (const name of all("td > code, .about code, .headline code")) {
      const href = anchors.get(name.textContent);
      if (href) name.replaceChildren(element("a", { href, textContent: name.textContent }));
    }
  }

  // Figures sort the largest first and words from A; a second click reverses. Unknowns stay last.
  function sort(heading) {
    const table = heading.closest("table");
    const numeric = heading.classList.contains("figure");
    const earlier = heading.getAttribute("aria-sort");
    const sign = (earlier ? earlier === "ascending" : numeric) ? -1 : 1;
    const words = new Intl.Collator(undefined, { numeric: true });
    const rows = [...table.tBodies[0].rows].map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, text: cell.textContent, order: Number(cell.dataset.order) };
    });
    rows.sort((a, b) =>
      numeric
        ? isNaN(a.order) - isNaN(b.order) || sign * (a.order - b.order) || 0
        : sign * words.compare(a.text, b.text),
    );
    table.tBodies[0].append(...rows.map(({ row }) => row));
    all("th", table).forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  }

  function addFilter(grid) {
    const rows = all("tbody tr", grid);
    if (rows.length < FILTER_FROM) return;
    const placeholder = `Filter ${rows.length.toLocaleString("en")} rows`;
    const input = element("input", { type: "search", placeholder, ariaLabel: placeholder });
    input.addEventListener("input", () => {
      const wanted = input.value.trim().toLowerCase();
      rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(wanted)));
    });
    grid.prepend(input);
  }

  // Browsers offer no clipboard to a page served over plain HTTP; the reader can copy from a prompt.
  async function copy(button) {
    const text = button.title || button.previousElementSibling.textContent;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("Copy this:", text);
      return;
    }
    button.dataset.label ??= button.textContent;
    button.textContent = "Copied";
    button.classList.add("done");
    setTimeout(() => {
      button.textContent = button.dataset.label;
      button.classList.remove("done");
    }, 1500);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("#theme")) setTheme(root.dataset.theme === "dark" ? "light" : "dark");
    else if (target.matches(".copy")) copy(target);
    else if (target.matches("th button")) sort(target.parentElement);
    else if (target.matches("main a")) {
      const fold = document.querySelector(target.hash).closest("details");
      if (fold) fold.open = true;
    }
  });
  followTheme();
  link();
  all(".grid").forEach(addFilter);
})();
