"""Render bitmaps in the background, on all cores, each once and through the cache."""

import os
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from functools import cached_property
from typing import Self

from pnp import workers
from pnp.files.cache import cached, digest, is_cached
from pnp.findings import InputError, Place, PnpError
from pnp.paint import bitmaps
from pnp.paint.bitmaps import Bitmap, BitmapRequest, BitmapSource, TintedPicture

_CACHE_KIND = "bitmap"
_MIN_PIXELS_FOR_PROCESSES = 2_500_000  # fewer pixels of SVG are drawn sooner than workers start


class BitmapPool:
    """Renders and caches bitmaps in parallel. Leaving its `with` cancels what isn't begun."""

    def __init__(self) -> None:
        # One more than the cores, so that a worker never waits for its thread to wake.
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 8) + 1)
        self._futures: dict[BitmapRequest, Future[Bitmap]] = {}
        self._uncached_svg_pixels = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        with workers.stopped() if kind in (KeyboardInterrupt, SystemExit) else nullcontext():
            self._threads.shutdown(cancel_futures=True)
        self._futures.clear()

    def submit(self, wanted: Mapping[BitmapSource, float], dpi: float) -> list[Future[Bitmap]]:
        """Start a bitmap for each source, given the greatest width in points it is placed at."""
        requests = [BitmapRequest.for_source(*item, dpi) for item in wanted.items()]
        keys = {
            request: self._cache_key(request)
            for request in requests
            if request not in self._futures
        }
        self._uncached_svg_pixels += sum(
            request.pixel_count
            for request, key in keys.items()
            if request.svgs and not is_cached(_CACHE_KIND, key)
        )
        # Pillow and numpy release the interpreter's lock, so threads do. resvg holds it.
        can_spawn = not workers.is_worker() and workers.core_count() > 1
        use_processes = can_spawn and self._uncached_svg_pixels > _MIN_PIXELS_FOR_PROCESSES
        for request in sorted(keys, key=lambda r: -r.pixel_count):  # so that the cores end together
            # A filter may take many seconds, and only a worker can be stopped in the middle of it.
            is_slow = not workers.is_worker() and any(b"filter" in s.read() for s in request.svgs)
            arguments = request, keys[request], is_slow or (use_processes and bool(request.svgs))
            self._futures[request] = self._threads.submit(_load_or_render, *arguments)
        return [self._futures[request] for request in requests]

    def _cache_key(self, request: BitmapRequest) -> str:
        if request.svgs:
            from pnp.assets.svg import has_text

            if any(map(has_text, request.svgs)):
                return digest(request, self._system_fonts_digest)
        return digest(request)

    @cached_property
    def _system_fonts_digest(self) -> str:
        from pnp.text.font_discovery import stat_system_fonts

        return digest(stat_system_fonts())


def _load_or_render(request: BitmapRequest, key: str, in_worker: bool) -> Bitmap:
    try:
        if bitmap := bitmaps.pass_jpeg_through(request):
            return bitmap
        data = cached(_CACHE_KIND, key, lambda: _render(request, in_worker))
        return bitmaps.unpack_bitmap(data)
    except InputError as failure:
        name = request.source.picture.name if isinstance(request.source, TintedPicture) else None
        raise PnpError(failure.at(Place(name))) from None


def _render(request: BitmapRequest, in_worker: bool) -> bytes:
    if in_worker:
        return workers.result(workers.submit(bitmaps.render_packed, request))
    return bitmaps.render_packed(request)
