"""Making a logo or a photo from an upload. Only its pixels are kept, so no place, date or script survives."""

import io
from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, RefusedError, refusal

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_LOGO_SIDE, _PHOTO_SIDE = 640, 320
_WIDEST = 4
"""A logo's width to its height, and the reverse. A narrower one gets margins."""
_PALE = 200
_DARK_GROUND = "#14161c"
_DAMAGED = (OSError, ValueError, SyntaxError, EOFError)


class Encoded(NamedTuple):
    webp: bytes
    width: int
    height: int


def logo(data: bytes, name: str) -> Encoded:
    """It gets a ground of its own, since a see-through logo vanishes on either the heading or the paper."""
    image = _opened(data, name, _LOGO_SIDE)
    ground, margin = "#fff", 0
    if image.getchannel("A").getextrema()[0] == 0:
        if not (box := image.getchannel("A").getbbox()):
            raise _refused(name, Msg("The image is blank."), Msg("Choose another file."))
        image = image.crop(box)
        margin = min(image.size) // 10
        if ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0] > _PALE:
            ground = _DARK_GROUND
    width, height = (each + 2 * margin for each in image.size)
    plate = _on(ground, image, (max(width, height // _WIDEST), max(height, width // _WIDEST)))
    plate.thumbnail((_LOGO_SIDE, _LOGO_SIDE), Image.Resampling.LANCZOS)
    return _encoded(plate, 85)


def photo(data: bytes, name: str) -> Encoded:
    """A square from above the middle, where a portrait has its face."""
    image = _opened(data, name, _PHOTO_SIDE)
    square = ImageOps.fit(image, (_PHOTO_SIDE, _PHOTO_SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.25))
    return _encoded(_on("#fff", square, square.size), 72)


def reduced(webp: bytes, height: int) -> bytes:
    image = Image.open(io.BytesIO(webp), formats=["WEBP"]).convert("RGB")
    image.thumbnail((2 * height, height), Image.Resampling.LANCZOS)
    return _encoded(image, 65).webp


def _opened(data: bytes, name: str, side: int) -> Image.Image:
    """Upright, and no larger than is needed for that side."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > limits.IMAGE_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            opened.draft(None, (2 * side, 2 * side))
            upright = ImageOps.exif_transpose(opened)
    except UnidentifiedImageError:
        cause = Msg("This is not a JPEG, PNG, WebP or GIF image.")
        fix = Msg("Save an SVG, PDF or HEIC file as PNG or JPEG first, or take a screenshot of it.")
        raise _refused(name, cause, fix) from None
    except Image.DecompressionBombError:
        cause = Msg("The image has over {megapixels} megapixels.", megapixels=limits.IMAGE_MEGAPIXELS)
        raise _refused(name, cause, Msg("Crop it, or save a smaller copy.")) from None
    except _DAMAGED:
        cause = Msg("The image is damaged or incomplete.")
        raise _refused(name, cause, Msg("Save or download it again.")) from None
    if upright.mode.startswith("I"):  # converting 16 bits of grey would clip nearly all of them to white
        upright = upright.point(lambda grey: grey / 256)
    image = upright.convert("RGBA")
    image.thumbnail((4 * side, 4 * side), Image.Resampling.LANCZOS)
    return image


def _on(ground: str, image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The new image has none of the old one's metadata."""
    plate = Image.new("RGB", size, ground)
    plate.paste(image, ((size[0] - image.width) // 2, (size[1] - image.height) // 2), image)
    return plate


def _encoded(image: Image.Image, quality: int) -> Encoded:
    image.save(saved := io.BytesIO(), "WEBP", quality=quality)
    return Encoded(saved.getvalue(), *image.size)


def _refused(name: str, cause: Text, fix: Text) -> RefusedError:
    return refusal("bad_image", cause, fix, place=Place(name))
