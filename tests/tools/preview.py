"""Print the items of edition 2 that use some sections: python tests/tools/preview.py PREFIX [COUNT] [SEED]

Every wording of those sections is parsed first. Sections that the bank still lacks are passed over.
"""

import sys

from lifegen.dataset.maker import StoryMaker
from lifegen.render import lives, scribe
from lifegen.render.compiling import parts_of, pieces_of, turns_of
from lifegen.schema.config import Config
from lifegen.schema.errors import TemplateError


def parse_all(bank, prefix):
    for section, wordings in bank.sections.items():
        for wording in wordings if section.startswith(prefix) and "edition2" in wordings[0].path.parts else ():
            try:
                dialogue = wording.text.startswith("user:")
                for text in [text for _, text in turns_of(wording)] if dialogue else parts_of(wording):
                    pieces_of(text)
            except ValueError as error:
                print("FAULT", wording.error(str(error)))


def main(prefix, count="8", seed="1"):
    maker = StoryMaker(Config(seed=int(seed), edition=2, stories=400))
    parse_all(maker.bank, prefix)
    wanted = {wording for name, each in maker.bank.sections.items() if name.startswith(prefix) for wording in each}
    used, shown, faults = [], [], set()
    fill, write = scribe.fill, lives._Writer.write

    def watched_fill(text, wording, *rest):
        used.append(wording)
        return fill(text, wording, *rest)

    def watched_write(self, item, number):
        used.clear()
        try:
            row, _ = write(self, item, number)
        except TemplateError as error:
            if wanted.intersection(used[-1:]) and "is missing" not in str(error):
                faults.add(str(error)[:200])
            return None, []
        if wanted.intersection(used):
            shown.append(row)
        return row, []

    scribe.fill, lives._Writer.write = watched_fill, watched_write
    for index in range(maker.count):
        plan = maker.plan(index)
        maker.edition.write(plan, *maker.brief(index))
        if len(shown) >= int(count) and index >= 10:
            break
    for row in shown[: int(count)]:
        print(f"--- {row.at:%a %d %b %Y} {row.channel}", *(f"{t.speaker}: {t.text}" for t in row.turns), sep="\n")
    print(*(f"FAULT {fault}" for fault in sorted(faults)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
