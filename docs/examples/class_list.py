"""Make a pack for a class from one unit of a workbook, and check it on the way."""

import jotto

unit = jotto.build_dictionary("course.xlsx", lang="fr", where={"Unit": 2})
for skipped in unit.skipped:
    is_of_another_unit = skipped.reason.startswith("left out")
    if not is_of_another_unit:
        print(f"Skipped {skipped.entry}: {skipped.reason}")
for word, nearest in unit.audit().typos.items():
    print(f"Check the spelling of {word}. Is it {nearest or 'right'}?")
unit.pack("unit2.jotto")  # A pupil runs: jotto study unit2.jotto
