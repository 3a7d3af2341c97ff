import pytest

from lifegen.scoring.matching import Text


def find_value(value: str, text: str) -> list[str]:
    indexed = Text(text)
    return [indexed.text[span.start : span.end] for span in indexed.find(value)]


SPELLINGS = {
    "Kraków": ["KRAKOW", "krako\u0301w", "Kraków's old town"],
    "Łódź": ["Lodz"],
    "Gießen": ["Giessen"],
    "Kettle & Crane": ["Kettle and Crane"],
    "low-FODMAP": ["low FODMAP"],
    "peanuts": ["peanut-free"],
    "a pilot's licence": ["your pilot\u2019s license"],
    "Localisation": ["Localization"],
    "Wrenfield Textiles": ["at Wrenfield.", "wrenfield", "the Wrenfield team"],
    "Yelverin Leisure Club": ["Yelverin", "Yelverin Leisure"],
    "4 March": ["March 4th", "the fourth of March", "2025-03-04", "Mar. 4", "04/03/2025"],
    "2025-03-21": ["21 March 2025", "March 21, 2025", "the twenty-first of March", "2025-03-21T09:00"],
    "€1,250": ["1.250 EUR", "1250 euros", "1 250 €", "€1,250.00", "1.25k", "one thousand two hundred and fifty"],
    "₹1,80,000": ["180,000 rupees", "Rs. 180000", "1.8 lakh"],
    "KSh 45,000": ["45k", "KES 45000", "forty-five thousand shillings"],
    "R$ 2.400": ["R$2,400", "2.400,00 reais"],
    "6 hours": ["six hours a week", "a 6-hour week", "6h", "6"],
    "EU 42": ["size 42", "a 42"],
    "9am": ["9 a.m.", "9:00 AM"],
    "07700 900314": ["07700900314", "+44 7700 900 314", "+44 (0)7700-900314"],
    "(415) 555-0142": ["415.555.0142", "+1 415 555 0142"],
    "A positive": ["A+", "a-positive", "A pos", "A +ve"],
    "O-": ["O negative", "O\u2212"],
}
NEAR_MISSES = {
    "Cork": ["Corkscrew", "uncork"],
    "Wrenfield Textiles": ["Wrenfield Bank", "Textiles"],
    "Porto Alegre": ["Porto"],
    "4 March": ["14 March", "March 2024", "4 May", "March 40"],
    "4 March 2025": ["4 March 2024"],
    "€1,250": ["€11,250", "€1,250,000", "$1,250", "€1,250.50", "1,250 days"],
    "₹18,000": ["₹1,80,000"],
    "6 hours": ["6 May", "16 hours", "6 weeks", "6:30", "€6", "6%"],
    "9am": ["9pm"],
    "(415) 555-0142": ["415-555-0124", "212-555-0142"],
    "A positive": ["AB positive", "A negative", "a positive outlook"],
    "B-": ["a B-movie"],
    "": ["anything"],
}


def pairs(table: dict[str, list[str]]) -> list[tuple[str, str]]:
    return [(value, text) for value, texts in table.items() for text in texts]


@pytest.mark.parametrize(("value", "text"), pairs(SPELLINGS))
def test_other_spellings_are_found(value: str, text: str) -> None:
    assert find_value(value, text)


@pytest.mark.parametrize(("value", "text"), pairs(NEAR_MISSES))
def test_near_misses_are_not_found(value: str, text: str) -> None:
    assert not find_value(value, text)


def test_every_spelling_is_returned_in_order() -> None:
    assert find_value("€1,250", "Not €900 but 1.250 EUR, so €1250.") == ["1.250 EUR", "€1250"]


def test_a_short_form_is_marked_as_inexact() -> None:
    spans = Text("Wrenfield Textiles, or Wrenfield for short").find("Wrenfield Textiles")
    assert [span.exact for span in spans] == [True, False]
