"""The picture that stands beside a pasted link: the page's title, and its lesson's cover."""

import io
import re
import textwrap

from PIL import Image, ImageColor, ImageDraw, ImageFont

from ridge_walkthrough.course import cover, pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.course.links import HOME
from ridge_walkthrough.hosts.static.documents import title_of
from ridge_walkthrough.paths import ASSETS

WIDTH, HEIGHT, EDGE = 1200, 630, 55
FINE = 2  # the cover is drawn this much larger and then reduced, which smooths its edges


def picture(name: str) -> bytes:
    light = (ASSETS / "css/1-theme.css").read_text(encoding="utf-8").partition("}")[0]
    colours = {role: ImageColor.getrgb(code) for role, code in re.findall(r"--(\w+): (#\w{6})", light)}
    side = HEIGHT - 2 * EDGE
    square = Image.new("RGB", (FINE * side,) * 2, colours["paper"])
    pen, scale = ImageDraw.Draw(square, "RGBA"), FINE * side / cover.SIZE
    for shape in cover.shapes(lessons().get(name) or lessons()[HOME]):
        ink, inside = ((*colours[shape.role], round(255 * share)) for share in (shape.opacity, shape.fill))
        width = 0.6 * scale * shape.width
        for line in ([(scale * x, scale * y) for x, y in each] for each in shape.lines):
            if len(line) == 1:
                pen.circle(line[0], width / 2, ink)
                continue
            if shape.fill:
                pen.polygon(line, inside)
            if width:
                pen.line(line, ink, max(round(width), 1))

    image = Image.new("RGB", (WIDTH, HEIGHT), colours["paper"])
    image.paste(square.reduce(FINE), (WIDTH - EDGE - side, EDGE))
    pen = ImageDraw.Draw(image)
    small, large = (
        ImageFont.truetype(ASSETS / f"fonts/{font}.woff2", size) for font, size in [("sans-600", 34), ("serif-600", 60)]
    )
    pen.text((EDGE, EDGE), pages.NAME, colours["ref"], small)
    pen.text((EDGE, HEIGHT / 2), textwrap.fill(title_of(name), 17), colours["ink"], large, "lm", spacing=16)
    image.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()
