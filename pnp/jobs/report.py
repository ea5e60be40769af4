"""What a job did and what it found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pnp.finding_groups import fold_by_column
from pnp.findings import Finding, PnpError, has_errors


@dataclass(frozen=True)
class Report:
    """The result of a job: its findings, the `files` written, and the `data` that `--json` adds.

    `summary` is for people to read, and its wording may change.
    """

    findings: tuple[Finding, ...] = ()
    files: tuple[Path, ...] = ()
    data: Mapping[str, object] = field(default_factory=dict)
    summary: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "findings", fold_by_column(self.findings))

    @property
    def ok(self) -> bool:
        return not has_errors(self.findings)

    def as_json(self) -> dict[str, object]:
        findings = [finding.as_json() for finding in self.findings]
        files = {"files": [str(path) for path in self.files]} if self.files else {}
        return {"ok": self.ok, "findings": findings, **files, **self.data}


def merge_reports(reports: Iterable[Report]) -> Report:
    every = list(reports)
    return Report(
        tuple(dict.fromkeys(finding for report in every for finding in report.findings)),
        tuple(path for report in every for path in report.files),
        {key: value for report in every for key, value in report.data.items()},
        tuple(line for report in every for line in report.summary),
    )


class PartialFailure(PnpError):
    """The error of a job that could do only part of its work; `report` says which part."""

    def __init__(self, report: Report) -> None:
        super().__init__(*report.findings)
        self.report = report
