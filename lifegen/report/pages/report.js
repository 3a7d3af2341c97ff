"use strict";

for (const filters of document.querySelectorAll(".filters")) {
  const cards = [...filters.parentElement.querySelectorAll(".failure")];
  const controls = [...filters.querySelectorAll("[name]")];
  const chosen = (name) => filters.querySelector(`[name=${name}]`).value;
  const fits = (element, name) => !chosen(name) || element.dataset[name] === chosen(name);
  // The address keeps the filters in its query, since its fragment names a section.
  const parameter = (control) => `${filters.closest("section").id}.${control.name}`;

  const filter = () => {
    const text = chosen("text").trim().toLowerCase();
    for (const card of cards) {
      const misses = [...card.querySelectorAll(".miss")];
      for (const miss of misses) miss.hidden = !fits(miss, "run") || !fits(miss, "verdict");
      const hasText = !text || card.textContent.toLowerCase().includes(text);
      for (const turn of card.querySelectorAll(".plain")) {
        turn.classList.toggle("has-hit", Boolean(text) && hasText && turn.textContent.toLowerCase().includes(text));
      }
      card.hidden = !fits(card, "group") || !hasText || misses.every((miss) => miss.hidden);
    }
    filters.querySelector("output").value = `${cards.filter((card) => !card.hidden).length} listed`;
  };

  const follow = () => {
    const query = new URLSearchParams(location.search);
    for (const control of controls) {
      if (control.type === "checkbox") control.checked = query.has(parameter(control));
      else control.value = query.get(parameter(control)) ?? "";
    }
    filter();
  };

  filters.addEventListener("input", () => {
    const address = new URL(location);
    for (const control of controls) {
      const value = control.type === "checkbox" && !control.checked ? "" : control.value;
      if (value) address.searchParams.set(parameter(control), value);
      else address.searchParams.delete(parameter(control));
    }
    address.hash = filters.parentElement.id;
    history.replaceState(null, "", address);
    filter();
  });
  window.addEventListener("popstate", follow);
  follow();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".jump")) target.closest(".failure").querySelector(`[data-number="${target.dataset.item}"]`).focus();
});
