"""A job that could do only part of its work."""

from pnp.findings import PnpError
from pnp.jobs.report import Report


class PartialFailure(PnpError):
    """`report` has the findings, and says what was done all the same."""

    def __init__(self, report: Report) -> None:
        super().__init__(*report.findings)
        self.report = report
