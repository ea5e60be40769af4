"""Render a document's bitmaps on all cores and through the cache, with few in memory at once."""

import os
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from pnp.files.cache import cached, digest
from pnp.findings import InputError, Place, PnpError
from pnp.paint import bitmaps
from pnp.paint.bitmaps import Bitmap, BitmapRequest, TintedPicture


def render_bitmaps(requests: Iterable[BitmapRequest]) -> Generator[Bitmap]:
    """Yield the bitmaps in order. Pillow and numpy release the GIL, so threads will do."""
    cores = min(os.cpu_count() or 1, 8)
    threads, running = ThreadPoolExecutor(cores), deque[Future[Bitmap]]()
    try:
        for request in requests:
            running.append(threads.submit(_load_or_render, request))
            if len(running) > 3 * cores:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        threads.shutdown(cancel_futures=True)


def _load_or_render(request: BitmapRequest) -> Bitmap:
    try:
        if bitmap := bitmaps.pass_through(request):
            return bitmap
        data = cached("bitmap", digest(request), lambda: bitmaps.render_packed(request))
        return bitmaps.unpack_bitmap(data)
    except InputError as failure:
        name = request.source.picture.name if isinstance(request.source, TintedPicture) else None
        raise PnpError(failure.at(Place(name))) from None
