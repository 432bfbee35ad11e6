"""Uses what 1.2 added to the public Python interface. output.txt is what 1.2 printed."""

import json
from pathlib import Path

from matches.bots.hints import Reason
from matches.bots.review import DealReview
from matches.records import RecordError, fingerprint, read_file, record_as_json, verdict

HERE = Path(__file__).parent


def show(label, *values):
    print(f"{label}:", *(json.dumps(each, ensure_ascii=False, default=str) for each in values))


def files():
    for name in ("notebook.json", "evening.json", "stand-in.json"):
        for record in read_file((HERE / name).read_bytes()):
            show(name, fingerprint(record), verdict(record)["totals"], record.unfit)
            show("rulings", [len(each) for each in record.rulings])
            show("as JSON", [each.get("rulings") for each in record_as_json(record)["deals"]])
            show("stand-in", [each.stand_in for each in record.remarks])


def questions():
    sheet = b"Deal,Announcer,Announcement,Ann,Bob,Cem\n1,Ann,spades,+1,-1,0\n2,Bob,clubs,+2,-1,-1\n"
    try:
        read_file(sheet)
    except RecordError as error:
        show("question", error.code, error.question, sorted(error.answers))
    for numbers in ("each-deal", "running"):
        show(numbers, verdict(*read_file(sheet, numbers=numbers))["totals"])


def reviews():
    for reason in sorted(Reason, key=lambda each: each.name):
        show("Reason", reason.name, reason.value)
    facts = json.loads((HERE / "facts.json").read_text())
    for table in ("finished_table", "over_days"):
        stored = facts[table]["first_review"]
        review = DealReview.from_json(stored)
        show("stored review", review.as_json() == stored)
        for seat in review.seats:
            show(
                "seat", seat.stand_in, [each.as_json().get("explanation") for each in seat.mistakes]
            )


if __name__ == "__main__":
    files()
    questions()
    reviews()
