"""Bitmaps made in the background, on all cores, each once and through the cache."""

import os
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import Self

from pnp import workers
from pnp.files.cache import digest, is_cached, load, store
from pnp.findings import InputError, Place, PnpError
from pnp.paint import bitmaps
from pnp.paint.bitmaps import Bitmap, BitmapRequest, BitmapSource, TintedPicture

_CACHE_KIND = "bitmap"
_MIN_PIXELS_FOR_PROCESSES = 2_500_000  # fewer pixels of SVG are drawn sooner than workers start


class BitmapPool:
    """Documents that share one share its work. Leaving its `with` drops what isn't begun."""

    def __init__(self) -> None:
        # One more than the cores, so that a worker never waits for its thread to wake.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 8) + 1)
        self._futures: dict[BitmapRequest, Future[Bitmap]] = {}
        self._uncached_svg_pixels = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._futures.clear()

    def submit(self, wanted: Mapping[BitmapSource, float], dpi: float) -> list[Future[Bitmap]]:
        """A bitmap for each subject, given the greatest width in points that it is placed at."""
        jobs = [BitmapRequest.for_source(subject, width, dpi) for subject, width in wanted.items()]
        keys = {job: self._cache_key(job) for job in jobs if job not in self._futures}
        self._uncached_svg_pixels += sum(
            job.pixel_count
            for job, key in keys.items()
            if job.svgs and not is_cached(_CACHE_KIND, key)
        )
        # Pillow and numpy release the interpreter's lock, so threads do. resvg holds it.
        apart = (
            self._uncached_svg_pixels > _MIN_PIXELS_FOR_PROCESSES
            and not workers.is_worker()
            and workers.core_count() > 1
        )
        for job in sorted(keys, key=lambda job: -job.pixel_count):  # so that the cores end together
            far = apart and bool(job.svgs)
            self._futures[job] = self._threads.submit(_load_or_render, job, keys[job], far)
        return [self._futures[job] for job in jobs]

    def _cache_key(self, job: BitmapRequest) -> str:
        if job.svgs:
            from pnp.assets.svg import has_text

            if any(map(has_text, job.svgs)):
                return digest(job, self._system_fonts_digest)
        return digest(job)

    @cached_property
    def _system_fonts_digest(self) -> str:
        from pnp.text.font_discovery import stat_system_fonts

        return digest(stat_system_fonts())


def _load_or_render(job: BitmapRequest, key: str, apart: bool) -> Bitmap:
    try:
        if bitmap := bitmaps.pass_jpeg_through(job):
            return bitmap
        data = load(_CACHE_KIND, key)
        if data is None:
            make = bitmaps.render_packed
            data = workers.process_pool().submit(make, job).result() if apart else make(job)
            store(_CACHE_KIND, key, data)
        return bitmaps.unpack_bitmap(data)
    except InputError as problem:
        name = job.source.picture.name if isinstance(job.source, TintedPicture) else None
        raise PnpError(problem.at(Place(name))) from None
