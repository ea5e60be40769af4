"""Bitmaps made in the background, on all cores, each once and through the cache."""

import os
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import Self

from pnp import workers
from pnp.assets.cache import digest, is_cached, load, store
from pnp.findings import Place, PnpError, Problem
from pnp.paint import bitmaps
from pnp.paint.bitmaps import Bitmap, Job, Placed, Subject

_KIND = "bitmap"
_WORTH_PROCESSES = 2_500_000  # fewer pixels of SVG are drawn sooner than workers start


class Darkroom:
    """Documents that share one share its work. Leaving its `with` drops what isn't begun."""

    def __init__(self) -> None:
        # One more than the cores, so that a worker never waits for its thread to wake.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 8) + 1)
        self._orders: dict[Job, Future[Bitmap]] = {}
        self._undrawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._orders.clear()

    def order(self, wanted: Mapping[Subject, float], dpi: float) -> list[Future[Bitmap]]:
        """A bitmap for each subject, given the greatest width in points that it is placed at."""
        jobs = [Job.of(subject, width, dpi) for subject, width in wanted.items()]
        keys = {job: self._key(job) for job in jobs if job not in self._orders}
        self._undrawn += sum(
            job.pixels
            for job, key in keys.items()
            if job.svgs and not is_cached(_KIND, key, bitmaps.__name__)
        )
        # Pillow and numpy release the interpreter's lock, so threads do. resvg holds it.
        apart = self._undrawn > _WORTH_PROCESSES and not workers.inside() and workers.cores() > 1
        for job in sorted(keys, key=lambda job: -job.pixels):  # so that the cores end together
            far = apart and bool(job.svgs)
            self._orders[job] = self._threads.submit(_bitmap, job, keys[job], far)
        return [self._orders[job] for job in jobs]

    def _key(self, job: Job) -> str:
        if job.svgs:
            from pnp.assets.svg import is_lettered

            if any(map(is_lettered, job.svgs)):
                return digest(job, self._fonts)
        return digest(job)

    @cached_property
    def _fonts(self) -> str:
        from pnp.text.catalog import system_stamps

        return digest(system_stamps())


def _bitmap(job: Job, key: str, apart: bool) -> Bitmap:
    try:
        if bitmap := bitmaps.passed_through(job):
            return bitmap
        data = load(_KIND, key, bitmaps.__name__)
        if data is None:
            make = bitmaps.packed
            data = workers.processes().submit(make, job).result() if apart else make(job)
            store(_KIND, key, bitmaps.__name__, data)
        return bitmaps.unpacked(data)
    except Problem as problem:
        name = job.subject.picture.name if isinstance(job.subject, Placed) else None
        raise PnpError(problem.at(Place(name))) from None
