#!/usr/bin/env python3
"""Draws atlas.png. Needs rsvg-convert (librsvg), pngquant and zopflipng. Run: python3 assets/draw_atlas.py

The atlas is 16 by 10 cells of 128 pixels, and src/picture/sprites.rs names the cells. Everything but
people and houses is seen from above and faces up. All is drawn about (0, 0). A creature has layers in
greys, which the program multiplies by its species' colour, and one layer of details in their own colours.
"""

import math
import random
import subprocess
from pathlib import Path

CELL = 128
OUTLINE = "#383838"
FUR, SHADE, DARK = "url(#fur)", "#c2c2c2", "#858585"
CREAM, PINK, INK = "#fff8ea", "#f2a9a9", "#241c18"
DEFS = """<defs>
<radialGradient id="fur" cx=".5" cy=".42" r=".62"><stop offset=".45" stop-color="#fff"/><stop offset="1" stop-color="#cfcfcf"/></radialGradient>
<radialGradient id="glow"><stop offset=".45" stop-color="#fff"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
<filter id="mottle" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
<feTurbulence type="fractalNoise" baseFrequency=".009 .007" numOctaves="5" seed="11"/>
<feColorMatrix values=".19 .04 0 0 .205  .16 0 0 0 .35  .05 0 .03 0 .215  0 0 0 0 1"/></filter>
</defs>"""


# Shapes. Those without a fill take it from `paint` or `solid`.

def oval(x, y, rx, ry=None, turn=0):
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry or rx:.1f}" transform="rotate({turn:.0f} {x:.1f} {y:.1f})"/>'


def path(d):
    return f'<path d="{d}"/>'


def polygon(points):
    return path("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z")


def line(d, colour, width):
    return f'<path d="{d}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def moved(shape, x=0, y=0, turn=0, scale=1):
    return f'<g transform="translate({x:.1f} {y:.1f}) rotate({turn:.0f}) scale({scale})">{shape}</g>'


def flipped(shape):
    return f'<g transform="scale(-1 1)">{shape}</g>'


def pair(shape):
    return shape + flipped(shape)


def paint(fill, shape, opacity=1):
    return f'<g fill="{fill}" opacity="{opacity}">{shape}</g>'


def solid(*parts, outline=OUTLINE, width=6):
    """(fill, shape) parts, back to front, inside one shared outline."""
    rim = "".join(shape for _, shape in parts)
    fills = "".join(paint(fill, shape) for fill, shape in parts)
    return f'<g fill="{outline}" stroke="{outline}" stroke-width="{width}">{rim}</g>{fills}'


def around(count, distance, start=0):
    """(x, y, degrees) of places evenly spread on a circle."""
    turns = (start + 360 * i / count for i in range(count))
    return [(distance * math.sin(math.radians(t)), -distance * math.cos(math.radians(t)), t) for t in turns]


def eyes(x, y, size=2.8):
    return pair(paint(INK, oval(x, y, size)) + paint("#fff", oval(x + 0.6, y - 0.9, size / 3)))


def trot(stride, x, front, back, size=5):
    """Four paws, diagonal pairs moving together."""
    side = lambda s: oval(x, front - 10 * s, size, size * 1.9) + oval(x, back + 10 * s, size, size * 1.9)
    return side(stride) + flipped(side(-stride))


def jointed_legs(stride, legs, width):
    side = lambda s: "".join(moved(line(d, OUTLINE, width), turn=9 * s * (-1) ** i) for i, d in enumerate(legs))
    return side(stride) + flipped(side(-stride))


# Animals: each takes a stride of -1, 0 or 1 and gives (coat, details).

def rabbit(stride):
    paws = pair(oval(11, -18 - 12 * stride, 5, 9) + oval(21, 30 + 11 * stride, 7, 14, -8))
    body = solid((SHADE, paws), (FUR, oval(0, 16, 25, 31)), (FUR, oval(0, -28, 17, 21)))
    ears = solid((FUR, pair(oval(21, -5, 8, 25, -32))), width=4)
    tail = solid((CREAM, oval(0, 48, 9)), outline="#6b6157", width=3)
    return body + ears + paint("#f4f4f4", oval(0, -28, 13, 11)), (
        tail + paint(PINK, pair(oval(23, -2, 3.4, 16, -32)) + oval(0, -47, 3.6, 2.8)) + eyes(9, -36))


def deer(stride):
    coat = solid((DARK, trot(stride, 16, -8, 36, 4)), (FUR, oval(0, 17, 19, 34)), (SHADE, oval(0, -18, 9, 18)),
                 (SHADE, pair(oval(16, -27, 10, 4.5, 15))), (FUR, path("M0-56C8-56 13-38 12-31 9-20-9-20-12-31-13-38-8-56 0-56Z")))
    antler = "M5-33Q26-36 33-55M17-37 17-52M25-43 39-41"
    spots = pair("".join(oval(x, y, 2.4) for x, y in [(8, 2), (11, 14), (6, 23), (10, 33)]))
    return coat, (pair(line(antler, "#4a3826", 7.5) + line(antler, "#f3e3bf", 4)) + paint(CREAM, spots + oval(0, 51, 5, 8))
                  + paint(INK, oval(0, -55, 3.4, 2.6)) + eyes(6, -43, 2.2))


def gazelle(stride):
    coat = solid((DARK, trot(stride, 14, -8, 36, 3.5)), (FUR, oval(0, 18, 16, 33)), (SHADE, oval(0, -18, 7, 19)),
                 (SHADE, pair(oval(15, -31, 10, 4, -15))), (FUR, path("M0-57C6-57 11-40 10-33 8-23-8-23-10-33-11-40-6-57 0-57Z")))
    flanks = pair(line("M12 0Q17 18 12 36", "#4a3020", 4.5))
    horns = pair(line("M4-36Q10-24 6-12", INK, 3.6))
    return coat, (flanks + paint(CREAM, oval(0, 45, 9, 6)) + line("M0 47V57", INK, 4) + horns
                  + paint(INK, oval(0, -56, 3, 2.4)) + eyes(5.5, -44, 2.1))


def sheep(stride):
    curls = [(FUR, oval(x * 0.78, y + 11, 13)) for x, y, _ in around(10, 28)]
    coat = solid(("#555", trot(stride, 22, -15, 40)), *curls, ("#fff", oval(0, 11, 23, 28)))
    marks = "".join(line(f"M{x} {y}q5 6 10 0", SHADE, 2.5) for x, y in [(-14, 2), (4, -2), (-4, 13), (-15, 25), (6, 24)])
    head = solid(("#4b403c", pair(oval(17, -33, 9, 4.5, 20)) + oval(0, -39, 12, 17)), outline=INK, width=3)
    return coat + marks, head + paint(CREAM, oval(0, -27, 10, 7) + pair(oval(6, -43, 2.2)))


def mouse(stride):
    body = path("M0-54C10-48 22-18 22 4 22 38-22 38-22 4-22-18-10-48 0-54Z")
    coat = solid((SHADE, trot(stride, 20, -8, 18, 4)), (FUR, body)) + solid((FUR, pair(oval(19, -23, 12))), width=4)
    tail = "M0 31C-2 48 12 58 22 53S34 42 42 48"
    whiskers = pair(line("M4-47 19-53M5-45 21-45", CREAM, 1.4))
    return coat, (line(tail, "#6b4a48", 7) + line(tail, PINK, 4) + whiskers
                  + paint(PINK, pair(oval(20, -23, 7.5)) + oval(0, -54, 4)) + eyes(6, -39))


def beetle(stride):
    legs = jointed_legs(stride, ["M12-14 33-25 39-40", "M16 4 39 2 50 11", "M14 18 35 32 39 50"], 5)
    shell = solid(("#666", oval(0, -31, 12)), (SHADE, oval(0, -17, 21, 13)), (FUR, oval(0, 15, 28, 33)))
    spots = pair(oval(14, 8, 5) + oval(11, 29, 4.5))
    return legs + shell + line("M0-16V47", OUTLINE, 3), (
        pair(line("M5-41Q7-54 18-56", INK, 3)) + paint(INK, spots, 0.75) + paint("#fff", oval(-11, -5, 4, 7, 35), 0.6)
        + paint(CREAM, pair(oval(6, -36, 2.4))))


def bird(stride):
    wing = moved(path("M0-12C14-24 36-18 48 4L37 3 37 12 27 8 25 17 16 12 12 19 0 14Z"), 8, -4, 12 + 22 * stride)
    coat = solid((SHADE, path("M-6 18-17 53 0 46 17 53 6 18Z")), (SHADE, pair(wing)), (FUR, oval(0, 0, 16, 29)), (FUR, oval(0, -30, 13)))
    return coat, solid(("#ffc53d", path("M-5-42 0-56 5-42Z")), outline="#6d4a10", width=3) + eyes(7, -34)


def canine_head(width):
    return path(f"M0-58C5-58 7-47 {width}-34 {width}-15-{width}-15-{width}-34-7-47-5-58 0-58Z")


def fox(stride):
    tail = path("M0 14C19 26 17 48 0 60-17 48-19 26 0 14Z")
    ears = pair(path("M7-30 27-17 20-36Z"))
    coat = solid(("#555", trot(stride, 16, -10, 16, 4.5)), (FUR, tail), (FUR, oval(0, 0, 17, 26)), (FUR, canine_head(19)), (FUR, ears))
    return coat + line("M-12-22Q0-15 12-22", DARK, 2), (
        paint(CREAM, path("M-12 44-6 40-3 45 0 39 3 45 6 40 12 44Q8 54 0 60-8 54-12 44Z") + pair(path("M3-55Q8-45 18-34L9-37Z")))
        + paint(INK, pair(path("M16-26 27-17 21-33Z")) + oval(0, -57, 3.6)) + eyes(6.5, -40, 2.4))


def wolf(stride):
    ruff = pair(path("M0-28 20-24 27-12 22-12 26-1 20-2 20 8 0 10Z"))
    coat = solid((DARK, trot(stride, 18, -16, 26, 5.5)), (SHADE, path("M0 26C12 36 10 50 0 60-10 50-12 36 0 26Z")),
                 (FUR, oval(0, 8, 18, 29)), (FUR, ruff))
    saddle = paint(DARK, path("M0-16 11-6 7-4 10 10 6 9 0 32-6 9-10 10-7-4-11-6Z"))
    head = solid((FUR, canine_head(16)), (DARK, pair(path("M6-28 19-16 17-33Z"))), width=4)
    return coat + saddle + head, (paint(CREAM, oval(0, -50, 4.5, 7), 0.8) + paint(INK, oval(0, -57, 4))
                                  + paint("#ffd34d", pair(oval(7.5, -39, 2.2, 3.4, -25))))


def lynx(stride):
    coat = solid((SHADE, trot(stride, 19, -10, 31, 6.5)), (SHADE, oval(0, 46, 6, 11)), (FUR, oval(0, 11, 20, 32)))
    head = solid((SHADE, pair(path("M10-46 28-38 14-24Z"))), (FUR, oval(0, -35, 18, 17)), (SHADE, pair(path("M7-27 22-15 19-33Z"))), width=5)
    spots = pair("".join(oval(x, y, 2.6) for x, y in [(5, -5), (13, 3), (5, 11), (13, 19), (6, 28)]))
    return coat + head, (paint(INK, spots, 0.6) + paint(INK, oval(0, 53, 5.5)) + pair(line("M21-17 28-9", INK, 3.5))
                         + paint(CREAM, pair(oval(4, -48, 5, 4))) + paint(PINK, oval(0, -51, 2.6)) + eyes(8, -41))


def spider(stride):
    legs = ["M6-16 22-36 19-55", "M8-12 36-26 48-38", "M8-8 38-2 54 12", "M6-4 33 22 37 47"]
    coat = jointed_legs(stride, legs, 5.5) + solid((FUR, oval(0, 21, 21, 26)), (SHADE, oval(0, -14, 14, 16)))
    return coat, (paint(CREAM, path("M0 5 8 15 3 21 8 28 0 39-8 28-3 21-8 15Z"), 0.85)
                  + pair(line("M5-30Q8-37 3-40", INK, 3.5)) + eyes(5, -22, 3))


def gloss(shape: str, opacity: float = 0.3) -> str:
    """A highlight, which keeps a form legible when its coat is tinted nearly black."""
    return paint("#fff", shape, opacity)


def ant(stride: int) -> tuple[str, str]:
    legs = jointed_legs(stride, ["M4-12 23-19 33-34", "M4-6 28-3 43 7", "M4 0 25 16 35 42"], 4.5)
    feelers = pair(line("M5-42 17-49 12-59", OUTLINE, 3.5))
    gaster = path("M0 11C22 11 25 44 0 58-25 44-22 11 0 11Z")
    body = solid((SHADE, oval(0, 8, 4.5, 7)), (FUR, oval(0, -9, 9.5, 15)), (FUR, gaster), (FUR, oval(0, -33, 14, 13)), width=5)
    bands = line("M-16 31Q0 38 16 31M-12 43Q0 49 12 43", "#a8a8a8", 2.2)
    return legs + feelers + body + bands, gloss(oval(-6, 23, 3.6, 7, 25) + oval(-3, -13, 2.2, 5.5) + oval(-2, -31, 4, 3), 0.45) + eyes(8.5, -37, 3.2)


def termite(stride: int) -> tuple[str, str]:
    legs = jointed_legs(stride, ["M6-11 23-15 30-26", "M6-4 26-1 35 7", "M6 2 25 15 30 31"], 4.5)
    body = solid((FUR, oval(0, 27, 18, 30)), (SHADE, oval(0, -2, 13, 7)), (FUR, oval(0, -12, 12, 7)), width=5)
    bands = "".join(line(f"M{-w} {y}Q0 {y + 6} {w} {y}", "#b0b0b0", 2.2) for y, w in [(12, 15), (22, 17), (32, 17), (42, 14)])
    feelers = pair(line("M10-41Q24-43 30-55", OUTLINE, 3.2))
    head = solid(("#f3dcae", oval(0, -31, 15, 16)), width=5)
    jaws = pair(line("M7-45Q11-54 3-58", "#4a2c16", 4.5))
    return legs + feelers + body + bands + head, (
        jaws + paint("#e08a2c", oval(0, -31, 15, 16), 0.6) + gloss(oval(-5, -34, 3.4, 6, 20) + oval(-8, 20, 3, 11, 6), 0.35) + eyes(9, -38, 2.2))


def moth(stride: int) -> tuple[str, str]:
    """Its marks are both pale and dark, so that it is peppered whatever its shade."""
    spread = lambda wing: pair(f'<g transform="scale({1 - 0.05 * abs(stride) + 0.04 * stride} 1) rotate({5 * stride} 0 -12)">{wing}</g>')
    fore, hind = path("M3-22C20-32 44-30 57-20 58-2 48 12 36 15L3 2Z"), path("M3-2 38 8C42 26 26 40 14 35Q5 28 3 16Z")
    feelers = pair(line("M3-35Q8-49 21-52", OUTLINE, 2.5) + line("M7-43 5-49M11-47 10-54M16-50 16-56M8-42 14-41M13-47 19-45", OUTLINE, 1.6))
    coat = (feelers + spread(solid(("#dcdcdc", hind), outline="#555", width=4) + line("M10 22 16 27 21 22 27 24 31 16", DARK, 2))
            + spread(solid((FUR, fore), outline="#555", width=4) + line("M41-25 45-17 39-11 42-3 35 2 35 9M20-24 24-16 19-10 21-2", DARK, 2.2))
            + solid((SHADE, oval(0, 12, 6.5, 22)), (FUR, oval(0, -15, 9.5, 13)), (FUR, oval(0, -30, 7, 6)), outline="#555", width=4))
    rng = random.Random(4)
    specks = lambda count: "".join(oval(x, rng.uniform(-22, 0), rng.uniform(0.9, 1.9)) for x in (rng.uniform(12, 48) for _ in range(count)))
    return coat, pair(paint(INK, specks(13), 0.6) + gloss(specks(9), 0.35)) + gloss(oval(0, -17, 4.5, 7), 0.2) + eyes(4.5, -32, 2)


def hawk(stride: int) -> tuple[str, str]:
    fingers = "L56-13 46-10 56-4 45-3 53 5 42 3 46 12 35 9Q28 17 20 13 10 19 0 13Z"
    wing = (solid((SHADE, path("M0-15C14-28 32-28 52-21" + fingers)), width=5) + paint("#fff", path("M0-15C14-28 30-27 42-23Q34-4 0 1Z"))
            + line("M13 4V12M22 1 24 10M31-3 35 6", DARK, 2))
    tail = solid((SHADE, path("M-7 16-20 51Q0 61 20 51L7 16Z")), width=5) + line("M-12 33Q0 38 12 33M-16 44Q0 51 16 44", "#6a6a6a", 3.5)
    coat = tail + pair(moved(wing, 3, -2, 4 + 11 * stride)) + solid((FUR, oval(0, 0, 12, 27)), (FUR, oval(0, -31, 11, 13)), width=4)
    beak = solid(("#ffc53d", path("M-5-42Q-4-51 0-56 4-51 5-42Z")), outline="#4a3410", width=3) + paint(INK, path("M-2.5-51 0-57 2.5-51Z"))
    streaks = line("M-5-10V-3M5-10V-3M0 1V9M-5 10V15M5 10V15", "#ffffff66", 2.2)
    return coat, (beak + streaks + pair(paint("#ffd34d", oval(6.5, -35, 3)) + paint(INK, oval(6.5, -35.5, 1.6)) + line("M3-40 10-36", INK, 1.8)))


def dove(stride: int) -> tuple[str, str]:
    feathers = "".join(oval(x, y, 6.5, length, turn) for x, y, length, turn in [(8, 4, 13, -4), (18, 4, 15, -16), (28, 2, 17, -32), (35, -3, 19, -52)])
    wing = solid(("#dedede", feathers), (FUR, path("M0-14C10-25 28-25 40-13Q24 2 0 2Z")), width=5) + line("M13 5 14 14M22 4 26 14M31 0 39 10", "#a8a8a8", 1.8)
    fan = "".join(moved(oval(0, 25, 6.5, 17), 0, 13, turn) for turn in (-26, 26, -9, 9))
    coat = (solid(("#dedede", fan), width=5) + line("M0 32V52M-6 31-12 50M6 31 12 50", "#a8a8a8", 1.8) + pair(moved(wing, 6, -4, 2 + 15 * stride))
            + solid((FUR, oval(0, -1, 15, 27)), (FUR, oval(0, -31, 11, 12)), width=4))
    sprig = line("M-3-50Q10-49 23-55", "#3f6a2a", 2.2) + solid(("#86c95a", oval(13, -56, 2.4, 5, 20) + oval(19, -48, 2.4, 5, 115) + oval(27, -56, 2.4, 5, 70)), outline="#3f6a2a", width=1.5)
    return coat, (sprig + solid((PINK, path("M-3.5-42 0-53 3.5-42Z")), outline="#7a4a48", width=2.5)
                  + line("M-8-21Q0-16 8-21", "#7fc9c0aa", 3) + gloss(oval(-4, -3, 4, 12), 0.2) + eyes(6.5, -34, 2.4))


def duck(stride: int) -> tuple[str, str]:
    foot = lambda s: path(f"M10 26 {27 + 2 * s} {41 + 8 * s} 20 {43 + 8 * s} 17 {50 + 7 * s}Z")
    body = path("M0-22C32-22 32 30 9 46L0 57-9 46C-32 30-32-22 0-22Z")
    wings = solid(("#dcdcdc", pair(path("M9-8C26-8 28 22 7 42 2 24 0 2 9-8Z"))), outline="#6a6a6a", width=3.5)
    coat = solid((DARK, foot(stride) + flipped(foot(-stride))), width=4) + solid((FUR, body)) + wings + solid((FUR, oval(0, -27, 14, 16)), width=4.5)
    bill = solid(("#ffae2e", path("M-6-40-8-53Q0-62 8-53L6-40Q0-43-6-40Z")), outline="#6d4210", width=3) + paint("#6d4210", pair(oval(2.6, -48, 0.9, 1.6)))
    flash = pair(line("M19 7Q19 15 15 23", CREAM, 6) + line("M19 7Q19 15 15 23", "#3f74d0", 3.5))
    return coat, bill + flash + gloss(oval(-3, -24, 4, 6, 15)) + eyes(9, -33, 2.6)


def person(stride: int) -> tuple[str, str]:
    """Upright, and all of one colour like a piece in a game."""
    limb = lambda x, y, length, width, turn: moved(f'<rect x="{-width / 2}" y="-6" width="{width}" height="{length}" rx="{width / 2}"/>', x, y, turn)
    side = lambda s: (limb(9, 22, 40 - 9 * max(s, 0), 14, -2), limb(17, -6, 36, 11, -20 + 11 * s))
    (leg, arm), (other_leg, other_arm) = side(stride), side(-stride)
    trunk = path("M-18-4Q-18-15-7-15H7Q18-15 18-4L17 26H-17Z")
    coat = solid(("#b4b4b4", leg + flipped(other_leg)), ("#dedede", arm + flipped(other_arm)), (FUR, trunk), width=5.5) + solid((FUR, oval(0, -35, 20)), width=5.5)
    face = pair(paint(INK, oval(7.3, -34, 2.7, 3.5)))
    return coat, face + gloss(oval(-8, -47, 6, 2.8, -28) + oval(-10, 0, 2.8, 8))


# Things, which are drawn like animals but keep still.

def house(_stride: int) -> tuple[str, str]:
    """Upright."""
    walls, roof = path("M-34-6H34V42H-34Z"), path("M-45 0 0-44 45 0Z")
    coat = (solid((DARK, path("M19-40H30V-14H19Z")), (FUR, walls), width=5) + paint(SHADE, path("M-34 0H34V8H-34Z"))
            + solid(("#b0b0b0", roof), width=5) + line("M-29-11H29M-17-23H17", DARK, 2))
    window = solid(("#ffe9a6", path("M7 14H24V29H7Z")), outline=INK, width=4) + line("M15.5 14V29M7 21.5H24", INK, 1.8)
    door = solid(("#7a4e2c", path("M-23 42V21Q-15 9-7 21V42Z")), outline=INK, width=3.5) + paint("#ffd24a", oval(-11, 30, 1.6))
    return coat, window + door + line("M-37-3 0-39", "#ffffff55", 2.5)


def chip(_stride: int) -> tuple[str, str]:
    top = path("M-20-38-8-30 0-46 9-33 19-40 23 4 17 40 7 32-2 45-10 33-21 38-24-4Z")
    grain = line("M-12-22Q-16 2-11 24M0-30Q-4-14-2-8M-1 14 0 32M11-24Q16 2 9 22", "#a8a8a8", 2.2)
    coat = solid(("#a0a0a0", moved(top, 5, 3)), (FUR, top), outline="#555", width=5) + grain + paint("#a8a8a8", oval(0, 3, 5, 8)) + paint("#eee", oval(0, 3, 2, 4))
    return coat, line("M-18-28-20-2", "#ffffff55", 2.5)


def nest(_stride: int) -> tuple[str, str]:
    rng = random.Random(2)
    heap = lambda count, distance, size: "".join(oval(x, y, size * rng.uniform(0.85, 1.1)) for x, y, _ in around(count, distance)) + oval(0, 0, distance)
    grains = lambda: "".join(oval(x * r, y * r, rng.uniform(1.2, 2.4)) for x, y, _ in around(19, 1, rng.uniform(0, 90)) for r in [rng.uniform(20, 48)])
    coat = solid(("#b4b4b4", heap(15, 42, 12)), outline="#666", width=4) + paint("#dadada", heap(12, 30, 10)) + paint("#fff", heap(9, 18, 8)) + paint(DARK, grains())
    return coat, gloss(grains(), 0.4) + paint(INK, oval(0, 0, 15), 0.35) + paint(INK, oval(0, 1, 11))


# Plants: each gives (foliage, details). Bites are cut out afterwards.

def clover():
    leaflet = path("M0 0C-20-12-13-29 0-21 13-29 20-12 0 0Z")
    sprig = "".join(moved(solid((FUR, leaflet), outline="#747474", width=4) + line("M0-3V-15", SHADE, 2), turn=t) for t in (0, 120, 240))
    leaves = "".join(moved(sprig, x, y, t + 15, 1.08) for x, y, t in around(3, 26, 20))
    bloom = solid(("#fdeef4", "".join(oval(x, y, 3.4) for x, y, _ in around(7, 5))), outline="#b77f9c", width=2)
    return paint("#777", oval(0, 0, 27)) + leaves, bloom + paint("#f3b5d1", oval(0, 0, 3.5))


def canopy(count, size):
    lobes = lambda n, distance, r, start: "".join(oval(x, y, r) for x, y, _ in around(n, distance, start))
    return (solid(("#a4a4a4", lobes(count, 50 - size, size, 0) + oval(0, 0, 36)), outline="#505050")
            + moved(paint("#d2d2d2", lobes(count - 2, 38 - size, size, 20) + oval(0, 0, 22)), -3, -4)
            + moved(paint("#fff", lobes(4, 11, size * 0.7, 40)), -7, -9))


def bush():
    berries = "".join(oval(x, y, 4) for x, y in [(-15, -12), (-8, -17), (16, -6), (4, 17), (12, 15), (-16, 12)])
    return canopy(7, 19), solid(("#e2455a", berries), outline="#6e1f2c", width=2)


def fern():
    leaflets = pair("".join(oval(w * 0.6, -y, w, 3.4, -28) for y, w in [(16, 5), (24, 8), (32, 8), (40, 6), (47, 4)]))
    frond = lambda fill: solid((fill, leaflets + oval(0, -51, 2.5, 5)), outline="#555", width=3.5) + line("M0 0V-48", DARK, 2)
    fronds = [moved(frond(SHADE), turn=t + 36, scale=0.85) for *_, t in around(5, 0)] + [moved(frond("#fff"), turn=t) for *_, t in around(5, 0)]
    return "".join(fronds), paint("#6b5a2e", oval(0, 0, 4))


def flower():
    petals = lambda fill, start, distance: "".join(
        solid((fill, oval(x, y, 12, 21, t)), outline="#666", width=4) for x, y, t in around(6, distance, start))
    heart = solid(("#ffcf3f", oval(0, 0, 12)), outline="#8a5d12", width=4)
    return petals(SHADE, 30, 29) + petals(FUR, 0, 26), heart + paint("#c98a1b", "".join(oval(x, y, 1.7) for x, y, _ in around(6, 6)))


def tree():
    twigs = "".join(moved(line("M-6 0Q0 6 6 0", "#0003", 2.5), x, y, t + 180) for x, y, t in around(7, 19, 10))
    return canopy(12, 14), twigs


def bitten(name, foliage, count, distance):
    teeth = "".join(oval(x, y, 8) for x, y, _ in around(8, 14)) + oval(0, 0, 14) + oval(0, -18, 26, 20)
    bites = paint("#000", "".join(moved(teeth, x, y, turn) for x, y, turn in around(count, distance, 50)))
    return (f'<mask id="{name}"><rect x="-64" y="-64" width="128" height="128" fill="#fff"/>{bites}</mask>'
            f'<g mask="url(#{name})">{foliage}</g>')


# Terrain and marks.

def boulder(seed):
    """Fills a square of side 240, lit from the top left."""
    rng = random.Random(seed)
    nudge = lambda size: rng.uniform(-size, size)
    side = [(-88, -114), (-25, -119), (40, -117), (92, -113)]
    rim = []
    for _ in range(4):
        rim += [(x + nudge(9) * (abs(x) < 100), y + nudge(9) * (abs(y) < 100)) for x, y in side]
        side = [(-y, x) for x, y in side]
    top = [(x * 0.66 - 8 + nudge(11), y * 0.62 - 14 + nudge(11)) for x, y in rim[::2]]
    art = solid(("#8d8f90", polygon(rim)), outline="#34383a", width=8)
    for i in range(8):
        face = [top[i], rim[2 * i], rim[2 * i + 1], rim[(2 * i + 2) % 16], top[(i + 1) % 8]]
        x, y = face[2]
        light = 140 - (x * 0.13 + y * 0.26) + nudge(7)
        art += paint(f"rgb({light:.0f},{light + 2:.0f},{light + 4:.0f})", polygon(face))
    art += paint("#b3b4ae", polygon(top)) + paint("#bfc0b9", polygon([top[0], top[1], top[2], (nudge(25), nudge(25)), top[6], top[7]]))
    x, y = top[2 + seed % 2]
    art += line(f"M{x:.0f} {y:.0f}" + "".join(f"l{nudge(9) - 16:.0f} {nudge(17):.0f}" for _ in range(4)), "#8e9092", 3.5)
    art += paint("#7b7d7c", "".join(oval(nudge(85), nudge(85), rng.uniform(1.5, 3.5)) for _ in range(22)), 0.5)
    x, y = top[rng.choice([0, 5, 6])]
    for green, size in [("#6f8f48", 13), ("#8aa957", 7)]:
        art += paint(green, "".join(oval(x + nudge(20), y + nudge(15), rng.uniform(0.5, 1) * size) for _ in range(9)))
    return art


def masonry():
    """Joints and tones to lay over a wall's colour. The middle 96 pixels repeat seamlessly."""
    art = ""
    for row in range(-3, 3):
        for column in range(-3, 2):
            tone = random.Random(row % 4 * 2 + column % 2).choice(["#ffffff22", "#ffffff10", "#00000012", "#00000004"])
            x, y = column * 48 + row % 2 * 24 + 12, row * 24
            art += f'<rect x="{x}" y="{y}" width="48" height="24" fill="{tone}" stroke="#00000030" stroke-width="2.5"/>'
    return art


def bones():
    ribs = pair("".join(f'<path d="M0 {y}q{w} -4 {w} 11"/>' for y, w in [(-12, 19), (2, 22), (16, 17)])) + path("M0-24V46")
    strokes = "".join(f'<g fill="none" stroke="{c}" stroke-width="{w}">{ribs}</g>' for c, w in [("#4d4337", 11), (CREAM, 6)])
    return strokes + solid((CREAM, oval(0, -34, 14, 12) + oval(0, -45, 8, 10)), outline="#4d4337", width=5) + paint(INK, pair(oval(6, -36, 3.6)))


def marks():
    star = polygon([(x * r, y * r) for (x, y, _), r in zip(around(14, 1), [54, 22] * 7)])
    blades = "".join(path(f"M{x - 6} 34Q{x - 4} 0 {tip} {top}Q{x + 6} 4 {x + 6} 34Z") for x, tip, top in [(-14, -42, -14), (0, -6, -44), (14, 38, -24)])
    return [
        paint("#fff", '<rect x="-64" y="-64" width="128" height="128"/>'),
        paint("#fff", oval(0, 0, 56)),
        '<circle r="51" fill="none" stroke="#fff" stroke-width="10"/>',
        paint("url(#glow)", oval(0, 0, 60)),
        solid(("#fff", star), outline="#c0502a"),
        solid(("#fff", path("M0 46C-76-6-32-66 0-24 32-66 76-6 0 46Z")), outline="#888"),
        bones(),
        paint("#fff", blades),
        solid((FUR, oval(-16, 6, 22, 16, 20)), (FUR, oval(24, -12, 13, 10, -20)), outline="#777"),
        paint("#fff", "".join(oval(x, y, 15) for x, y, _ in around(5, 26))) + paint("#ffd24a", oval(0, 0, 13)),
        masonry(),
        paint("#fff", '<rect x="-64" y="-48" width="128" height="96"/>'),
        line("M-34 20 0-20 34 20", "#fff", 18),
        solid((FUR, oval(0, 0, 30))),
        solid((FUR, path("M0-48 32 42 0 24-32 42Z"))),
    ]


def place(column, row, art, cells=1):
    side = cells * CELL
    return f'<svg x="{column * CELL}" y="{row * CELL}" width="{side}" height="{side}" viewBox="{-side // 2} {-side // 2} {side} {side}">{art}</svg>'


def atlas():
    cells = []
    for plant in [clover, bush, fern, flower, tree]:
        foliage, details = plant()
        cells += [foliage, bitten(f"{plant.__name__}1", foliage, 2, 46), bitten(f"{plant.__name__}2", foliage, 4, 43), details]
    for animal in [rabbit, deer, sheep, mouse, beetle, bird, fox, wolf, lynx, spider,
                   ant, termite, moth, hawk, dove, duck, person, house, chip, gazelle, nest]:
        cells += [animal(0)[0], animal(1)[0], animal(-1)[0], animal(0)[1]]
    art = [place(i % 12, i // 12, cell) for i, cell in enumerate(cells + marks())]
    art += [place(12 + i % 2 * 2, 4 + i // 2 * 2, boulder(i + 3), 2) for i in range(4)]
    art.append(place(12, 0, '<rect x="-256" y="-256" width="512" height="512" filter="url(#mottle)"/>', 4))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{16 * CELL}" height="{10 * CELL}" '
            f'stroke-linejoin="round" stroke-linecap="round">{DEFS}{"".join(art)}</svg>')


if __name__ == "__main__":
    # With 256 colours it looks the same and is a third of the size, which the web page needs.
    file = Path(__file__).with_name("atlas.png")
    subprocess.run(["rsvg-convert", "--output", file], input=atlas().encode(), check=True)
    subprocess.run(["pngquant", "--nofs", "--speed", "1", "--force", "--output", file, file], check=True)
    subprocess.run(["zopflipng", "-y", file, file], check=True)
