#!/usr/bin/python3
"""Draws the samples' own artwork into samples/. Needs Pillow and Debian's fonts-liberation."""
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
FINE = 4  # Pillow draws hard edges, so shapes are drawn this much larger and shrunk.


def photo(column, row):
    return Image.open(SAMPLES / "photos.png").crop((512 * column, 512 * row, 512 * column + 512, 512 * row + 512))


def write(picture, at, text, size, colour, weight="Bold"):
    font = ImageFont.truetype(f"LiberationSans-{weight}.ttf", size)
    ImageDraw.Draw(picture).text(at, text, colour, font, anchor="mm", align="center", spacing=size // 2)


def atlas(cells):
    side = cells[0].width
    sheet = Image.new(cells[0].mode, (3 * side, 2 * side))
    for i, cell in enumerate(cells):
        sheet.paste(cell, (i % 3 * side, i // 3 * side))
    return sheet


def box_art():
    navy, amber, white = "#16264d", "#ffb347", "#ffffff"
    front, spine, back = (Image.new("RGB", size, navy) for size in ((420, 600), (600, 120), (420, 600)))
    fade = Image.linear_gradient("L").resize((420, 512)).point(lambda level: min(255, 3 * level))
    front.paste(photo(0, 1).crop((46, 0, 466, 512)), (0, 88), fade)
    write(front, (210, 84), "LIFTOFF", 82, white)
    write(front, (210, 146), "A RACE TO ORBIT", 25, amber)
    write(spine, (270, 62), "LIFTOFF", 64, white)
    ImageDraw.Draw(spine).rectangle((540, 0, 600, 120), amber)
    spine = spine.rotate(-90, expand=True)
    back.paste(photo(1, 1).crop((0, 0, 350, 280)), (35, 40))
    write(back, (210, 375), "Build. Launch. Repeat.", 31, amber)
    write(back, (210, 470), "Design a rocket, pick a window\nand reach orbit before your rivals.", 22, white, "Regular")
    write(back, (210, 560), "2 TO 4 PLAYERS  ·  45 MINUTES", 17, white)
    cover = Image.new("RGB", (960, 600))
    for part, x in ((back, 0), (spine, 420), (front, 540)):
        cover.paste(part, (x, 0))
    return {"front.png": front, "spine.png": spine, "cover.png": cover}


def die_face(pips):
    side = 256 * FINE
    face = Image.new("RGB", (side, side), "#b3202f")
    draw = ImageDraw.Draw(face)
    draw.rounded_rectangle((12, 12, side - 13, side - 13), 110, "#d92b3c")
    spots = [(0, 0)] * (pips % 2) + [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)][: pips // 2 * 2]
    for column, row in spots:
        x, y = side * (0.5 + 0.25 * column), side * (0.5 + 0.25 * row)
        draw.ellipse((x - 100, y - 104, x + 100, y + 96), "#8f1622")
        draw.ellipse((x - 94, y - 92, x + 94, y + 96), "#fffaf0")
    return face.reduce(FINE)


def pane():
    side = 256 * FINE
    glass = Image.new("RGBA", (side, side), (225, 245, 255, 225))
    draw = ImageDraw.Draw(glass)
    draw.rectangle((16, 16, side - 17, side - 17), (130, 205, 255, 44))
    for start, width in ((250, 130), (430, 44)):
        draw.polygon([(16, start), (start, 16), (start + width, 16), (16, start + width)], (235, 250, 255, 84))
    return glass.reduce(FINE)


def logo():
    side = 256 * FINE
    mark = Image.new("RGBA", (side, side), (0, 0, 0, 0))
    draw = ImageDraw.Draw(mark)
    draw.ellipse((40, 40, side - 40, side - 40), "#5b3df5")
    draw.polygon([(590, 170), (290, 570), (480, 570), (430, 860), (740, 440), (540, 440)], "#ffd23f")
    return mark.reduce(FINE)


def block(colour_at, height=16):
    noise = random.Random(1)
    picture = Image.new("RGB", (16, height))
    for y in range(height):
        for x in range(16):
            shade = noise.choice((0.88, 0.95, 1, 1, 1.06))
            picture.putpixel((x, y), tuple(min(255, round(c * shade)) for c in colour_at(x, y)))
    return picture


def main():
    art = box_art() | {
        "die.png": atlas([die_face(pips) for pips in (1, 2, 6, 5, 3, 4)]),
        "pane.png": pane(),
        "logo.png": logo(),
        "cat.jpg": photo(2, 0),
        "coffee.jpg": photo(1, 0),
        "textures/stone.png": block(lambda x, y: (112, 114, 120) if (x // 3 + y * 5) % 7 == 0 else (138, 140, 146)),
        "textures/planks.png": block(lambda x, y: (112, 82, 46) if y % 4 == 3 or x == y // 4 * 7 % 16 else (184, 144, 86)),
        "textures/bricks.png": block(lambda x, y: (190, 182, 170) if y % 4 == 3 or (x + y // 4 * 4) % 8 == 7 else (168, 76, 58)),
        "lava.png": block(lambda x, y: (255, 196, 64) if (x // 2 + y // 2 + y // 16) % 4 == 0 else (222, 88, 24), 64),
    }
    (SAMPLES / "textures").mkdir(exist_ok=True)
    for name, picture in art.items():
        picture.save(SAMPLES / name, optimize=True, quality=90)


main()
