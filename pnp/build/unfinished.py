"""A job that could do only part of its work."""

from pnp.build.report import Report
from pnp.findings import PnpError


class Unfinished(PnpError):
    """`report` has the findings, and says what was done all the same."""

    def __init__(self, report: Report) -> None:
        super().__init__(*report.findings)
        self.report = report
