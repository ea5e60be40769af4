"""Built-in textures: seeded noise, as light and shade from about -1 to 1."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

LightMap = NDArray[np.float32]
Noise = Callable[[float, float], LightMap]  # from the width and height of its grain, in mm

_TEXTURES: dict[str, Callable[[Noise], LightMap]] = {
    "grain": lambda noise: noise(0.12, 0.12),
    "paper": lambda noise: 0.55 * noise(0.15, 0.15) + 0.3 * noise(0.9, 0.25) + 0.25 * noise(5, 5),
    "parchment": lambda noise: (
        0.6 * noise(14, 14) + 0.4 * noise(5, 5) + 0.25 * noise(1.4, 1.4) + 0.2 * noise(0.2, 0.2)
    ),
    "linen": lambda noise: 0.65 * noise(2.4, 0.16) + 0.65 * noise(0.16, 2.4),
    "stone": lambda noise: (
        (0.8 - 2.2 * np.abs(0.6 * noise(7, 7) + 0.35 * noise(2.2, 2.2) + 0.2 * noise(0.6, 0.6)))
        + 0.3 * noise(0.2, 0.2)
    ),
    "metal": lambda noise: 0.7 * noise(18, 0.1) + 0.4 * noise(40, 2),
    "wood": lambda noise: 0.6 * np.sin(9 * noise(45, 6)) + 0.5 * noise(10, 0.15),
}


def generate_texture(name: str, size: tuple[int, int], pixels_per_mm: float) -> LightMap:
    """Generate a built-in texture, the same for the same arguments on any machine."""
    random = np.random.RandomState(7)

    def noise(across: float, down: float) -> LightMap:
        columns, rows = (
            round(side / max(1, grain * pixels_per_mm)) + 2
            for side, grain in zip(size, (across, down), strict=True)
        )
        grid = random.uniform(-1, 1, (rows, columns)).astype(np.float32)
        return np.asarray(Image.fromarray(grid).resize(size, Image.Resampling.BICUBIC))

    return _TEXTURES[name](noise)
