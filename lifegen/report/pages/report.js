"use strict";

for (const filters of document.querySelectorAll(".filters")) {
  const cards = [...filters.parentElement.querySelectorAll(".failure")];
  const chosen = (name) => filters.querySelector(`[name=${name}]`).value;
  const fits = (element, name) => !chosen(name) || element.dataset[name] === chosen(name);

  const filter = () => {
    const text = chosen("text").trim().toLowerCase();
    for (const card of cards) {
      const misses = [...card.querySelectorAll(".miss")];
      for (const miss of misses) miss.hidden = !fits(miss, "run") || !fits(miss, "verdict");
      const hasText = !text || card.textContent.toLowerCase().includes(text);
      card.hidden = !fits(card, "group") || !hasText || misses.every((miss) => miss.hidden);
    }
    filters.querySelector("output").value = `${cards.filter((card) => !card.hidden).length} listed`;
  };
  filters.addEventListener("input", filter);
  filter();
}
