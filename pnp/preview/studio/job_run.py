"""One run of a command for the Print view: its progress, and the files that it made."""

import io
import re
import threading
import uuid
import zipfile
from collections.abc import Callable
from os.path import commonpath
from pathlib import Path

from pnp.jobs.report import Report
from pnp.preview.handlers import JsonObject, findings_json
from pnp.preview.snapshot import exception_findings
from pnp.progress import report_progress_to

_FILE_LINE = re.compile(r"\.pdf: \d+ pages?$")  # the page lists the files itself
_MAX_PAGES = 24  # that are shown of one file
_PAGE_PIXELS = 640
_PICTURES = (".png", ".jpg")


class JobRun:
    """Runs the job in a thread of its own, from the moment that it is made."""

    def __init__(self, job: Callable[[], Report]) -> None:
        self.name = uuid.uuid4().hex
        self.report: Report | None = None
        self._progress = "Starting", 0, 0
        self._pages: list[int] = []
        self._done = threading.Event()
        threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def _run(self, job: Callable[[], Report]) -> None:
        def listen(task: str, done: int, total: int) -> None:
            self._progress = task, done, total

        try:
            with report_progress_to(listen):
                report = job()
            self._pages = list(map(_count_pages, report.files))
        except Exception as failure:  # the page is waiting, whatever it is
            report = Report(exception_findings(failure), summary=("Nothing was made.",))
        self.report = report
        self._done.set()

    def describe(self, wait: float) -> JsonObject:
        self._done.wait(wait)
        if self.report is None:
            return {"run": self.name, "progress": self._progress}
        files = [
            {
                "name": path.resolve().relative_to(self._folder()).as_posix(),
                "bytes": path.stat().st_size,
                "pages": pages,
                "shown": min(pages, _MAX_PAGES),
            }
            for path, pages in zip(self.report.files, self._pages, strict=False)
        ]
        return {
            "run": self.name,
            "summary": [line for line in self.report.summary if not _FILE_LINE.search(line)],
            "findings": findings_json(self.report.findings),
            "files": files,
            "folder": str(self._folder()) if files else None,
        }

    def _folder(self) -> Path:
        assert self.report
        return Path(commonpath([path.resolve().parent for path in self.report.files]))

    def file(self, number: int) -> Path | None:
        files = self.report.files if self.report else ()
        return files[number] if 0 <= number < len(files) else None

    def zip(self) -> bytes:
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            folder = self._folder()
            for path in self.report.files if self.report else ():
                archive.write(path, path.resolve().relative_to(folder))
        return stream.getvalue()


def _count_pages(path: Path) -> int:
    from pnp.paint.raster import page_sizes

    return len(page_sizes(path)) if path.suffix == ".pdf" else int(path.suffix in _PICTURES)


def render_page(path: Path, number: int) -> bytes | None:
    """Give a small JPEG of one page of a file that a job made."""
    from PIL import Image

    from pnp.assets.pictures import encode_image
    from pnp.paint.raster import open_page_rasterizer, page_sizes

    if not 0 <= number < _count_pages(path):
        return None
    if path.suffix == ".pdf":
        width, height = size = page_sizes(path)[number]
        with open_page_rasterizer(path) as rasterize:
            zoom = _PAGE_PIXELS / max(size)
            image = rasterize(number, (max(round(width * zoom), 1), max(round(height * zoom), 1)))
    else:
        with Image.open(path) as whole:
            whole.thumbnail((_PAGE_PIXELS, _PAGE_PIXELS))
            image = Image.alpha_composite(
                Image.new("RGBA", whole.size, "white"), whole.convert("RGBA")
            )
    return encode_image(image.convert("RGB"), "JPEG", quality=88)
