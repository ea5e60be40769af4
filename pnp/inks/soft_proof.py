"""Show on a screen how a press would print a picture."""

from PIL import Image

from pnp.inks.profiles import open_profile


def as_printed(image: Image.Image, profile: str = "swop") -> Image.Image:
    """Give the image in RGB as that press would print it: `swop`, `fogra39` or an ICC file."""
    press = open_profile(profile)
    return press.show(press.separate(image.convert("RGB")))
