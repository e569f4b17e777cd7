"""What becomes of an uploaded image, and of a chosen colour."""

import colorsys
import io
import random
import re
import struct
import zlib
from importlib import resources

import pytest
from PIL import Image, ImageDraw

from judgedesk._core.problems import RefusedError
from judgedesk._desk.web import accents, images
from tests.support.images import colour_of, plain, saved


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    taken = Image.new("RGB", (4032, 3024), "blue")
    ImageDraw.Draw(taken).rectangle((0, 0, 1500, 3024), "red")
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Maker"  # 6: the left edge is the top
    exif.get_ifd(0x8825)[1] = "N"
    made = images.photo(saved(taken, "JPEG", exif=exif, comment="Maker", xmp=b"Maker"), "me.jpg")
    assert [colour_of(made.webp, at) for at in ((0.9, 0.1), (0.1, 0.9))] == [(1, 0, 0), (0, 0, 1)]
    opened = Image.open(io.BytesIO(made.webp))
    assert (opened.size, dict(opened.getexif()), b"Maker" in made.webp) == ((320, 320), {}, False)


@pytest.mark.parametrize(
    ("mode", "white", "kind"),
    [
        ("1", 1, "PNG"),
        ("P", "white", "GIF"),
        ("LA", (255, 255), "PNG"),
        ("CMYK", 0, "JPEG"),
        ("RGB", "white", "WEBP"),
    ],
)
def test_any_kind_of_pixel_is_read(mode, white, kind):
    for make in (images.logo, images.photo):
        assert colour_of(make(saved(Image.new(mode, (1, 900), white), kind), "").webp) == (1, 1, 1)


def test_sixteen_bits_of_dark_grey_stay_dark():
    assert colour_of(images.photo(saved(Image.new("I;16", (9, 9), 5000)), "").webp) == (0, 0, 0)


@pytest.mark.parametrize(("ink", "ground"), [("white", (0, 0, 0)), ("black", (1, 1, 1))])
def test_a_see_through_logo_gets_a_ground_that_shows_it(ink, ground):
    logo = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(logo).rectangle((100, 100, 299, 199), ink)
    made = images.logo(saved(logo), "")
    assert (made.width, made.height) == (220, 120)
    assert colour_of(made.webp, (0, 0)) == ground != colour_of(made.webp)


def claiming(side):
    """A small file whose header promises a huge image."""
    header = b"IHDR" + struct.pack(">2I5B", side, side, 8, 2, 0, 0, 0)
    return plain("red")[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain("red")[33:]


NOISE = Image.frombytes("RGB", (60, 60), random.Random(1).randbytes(10800))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"Dear organiser", "not a JPEG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>", "not a JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "not a JPEG"),
        (saved(NOISE, "TIFF"), "not a JPEG"),
        (saved(NOISE, "JPEG")[:-500], "damaged"),
        (saved(NOISE)[:-500], "damaged"),
        (saved(NOISE, "WEBP")[:-500], "damaged"),
        (claiming(5001), "25 megapixels"),
        (claiming(60_000), "25 megapixels"),
        (saved(Image.new("RGBA", (9, 9))), "blank"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_image_is_refused(data, said):
    with pytest.raises(RefusedError) as refused:
        images.logo(data, "logo.png")
    assert said in str(refused.value.faults[0].cause)


def contrast(first, second):
    """By CIE XYZ, with the sRGB standard's own matrix."""
    levels = []
    for colour in (first, second):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (0, 2, 4)]
        linear = [((each + 0.055) / 1.055) ** 2.4 if each > 0.03928 else each / 12.92 for each in channels]
        levels.append(0.05 + sum(a * b for a, b in zip(linear, (0.212639, 0.715169, 0.072192), strict=True)))
    return max(levels) / min(levels)


def hue(colour):
    return colorsys.rgb_to_hsv(*bytes.fromhex(colour))[0]


def test_any_accent_is_readable_on_every_ground_of_the_pages():
    assert round(contrast("767676", "ffffff"), 2) == 4.54  # the palest grey that WCAG allows on white
    tokens = (resources.files("judgedesk._desk") / "static/styles/10-tokens.css").read_text("utf-8")
    pairs = re.findall(
        r"--(?:page|card|tint|on-accent): var\(--light, #(\w+)\) var\(--dark, #(\w+)\)", tokens
    )
    assert len(pairs) == 4
    grounds = [[each.replace("fff", "ffffff") for each in scheme] for scheme in zip(*pairs, strict=True)]
    chance = random.Random(1)
    for colour in ["000000", "ffffff", "ffff00", "0000ff", *(chance.randbytes(3).hex() for _ in range(300))]:
        for shade, under in zip(accents.readable(colour), grounds, strict=True):
            least, before = (min(contrast(each, ground) for ground in under) for each in (shade, colour))
            assert least > 4.499, colour
            assert shade == colour if before > 4.501 else least < 4.7, colour
            if max(bytes.fromhex(shade)) - min(bytes.fromhex(shade)) > 60 and colour != shade:
                assert abs((hue(shade) - hue(colour) + 0.5) % 1 - 0.5) < 0.01, colour
