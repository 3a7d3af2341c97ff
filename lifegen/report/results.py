"""The page of `lifegen report`."""

from lifegen.report import charts, tables
from lifegen.report.board import Report
from lifegen.report.failures import failures_of
from lifegen.report.page import render
from lifegen.report.survival import MOST_STORIES


def report_page(report: Report, most_failures: int) -> str:
    failures = {board.task: failures_of(board, report.shelf, most_failures) for board in report.boards}
    return render("report", report=report, failures=failures, tables=tables, charts=charts, most_stories=MOST_STORIES)
