"""Made-up images."""

import io

from PIL import Image


def saved(image, kind="PNG", **options):
    image.save(written := io.BytesIO(), kind, **options)
    return written.getvalue()


def plain(colour, size=(90, 120)):
    return saved(Image.new("RGB", size, colour))


def colour_of(data, at=(0.5, 0.5)):
    """Each channel as 0 or 1, which no compression changes."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    return tuple(round(each / 255) for each in image.getpixel((image.width * at[0], image.height * at[1])))
