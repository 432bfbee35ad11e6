from typing import Any

from matches.management.lines import LineCommand, verdict_line


class Command(LineCommand):
    help = "Check match records, and print one line of JSON for each."

    def handle(self, *args: Any, **options: Any) -> None:
        self.answer_lines(verdict_line)
