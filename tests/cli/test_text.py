# SPDX-License-Identifier: MIT
"""The text statement, against HarfBuzz's own viewer and Pillow."""
import gzip
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from command import (Running, difference, draw, lacks, needs, peak_kib, pixels, refusal, render,
                     wait_until)

pytestmark = needs("TEXT")

SANS, SERIF = "DejaVuSans.ttf", "DejaVuSerif.ttf"
LARGE = 128


def installed(name):
    return next(Path("/usr/share/fonts").rglob(name), None) or pytest.skip(f"{name} is missing")


def with_only(*fonts):
    """An environment in which these are all the system's fonts."""
    if lacks("FONTCONFIG"):
        pytest.skip("fontconfig was left out of this build")
    Path("fonts").mkdir()
    for font in fonts:
        Path("fonts", font).symlink_to(installed(font))
    here = Path.cwd()
    Path("fonts.conf").write_text(
        f"<fontconfig><dir>{here}/fonts</dir><cachedir>{here}/cache</cachedir></fontconfig>")
    return {**os.environ, "FONTCONFIG_FILE": str(here / "fonts.conf")}


def shown(string, options="", size=(1600, 400), **how):
    Path("test.scene").write_text(f'text "${{v}}" 40 40 white size={LARGE} {options}')
    return render("draw", "test.scene", "--set", f"v={string}", size=size,
                  **how)[..., 0]


def ink(grey):
    """Left, top, right, bottom."""
    return Image.fromarray((grey > 127).astype("u1")).getbbox()


def looks_alike(got, expected):
    """Renderers round positions differently, so this compares the ink at an eighth of its size."""
    crops = [Image.fromarray(grey.astype("u1")).crop(ink(grey)) for grey in (got, expected)]
    small = [np.asarray(crop.resize((crops[0].width // 8, crops[0].height // 8))).astype(int)
             for crop in crops]
    return np.abs(np.subtract(crops[0].size, crops[1].size)).max() <= 3 and difference(*small) < 80


def by_harfbuzz(string, font, *flags):
    if not shutil.which("hb-view"):
        pytest.skip("hb-view is missing")
    subprocess.run(["hb-view", f"--font-size={LARGE}", "--margin=60", "-o", "expected.png", *flags,
                    installed(font), string], check=True)
    return 255 - pixels("expected.png", "L")


def by_pillow(string, font=SANS, engine=ImageFont.Layout.RAQM):
    if not features.check("raqm"):
        pytest.skip("Pillow has no raqm")
    picture = Image.new("L", (1600, 400))
    face = ImageFont.truetype(str(installed(font)), LARGE, layout_engine=engine)
    ImageDraw.Draw(picture).text((40, 40), string, 255, face)
    return np.asarray(picture)


@pytest.mark.parametrize("string, font, unshaped", [
    ("AVATAR To", SANS, "--features=-kern"),
    ("Qx\u0323\u0302 A\u030a\u0301", SANS, "--features=-mark,-mkmk,-ccmp"),
    ("مرحبا بالعالم", SANS, "--features=-init,-medi,-fina"),
    ("السَّلَامُ عَلَيْكُمْ", "NotoNaskhArabic-Regular.ttf", "--direction=ltr"),
    ("क्षत्रिय हिन्दी", "NotoSansDevanagari-Regular.ttf", "--script=Latn"),
    ("日本語のテキスト", "NotoSansCJK-Regular.ttc", "--direction=rtl"),
])
def test_shaping_is_that_of_hb_view(string, font, unshaped):
    got = shown(string, f"font={installed(font)}")
    assert looks_alike(got, by_harfbuzz(string, font))
    assert not looks_alike(got, by_harfbuzz(string, font, unshaped))


@pytest.mark.parametrize("string", ["ab שלום 12 עם cd", "שלום (abc) 12!", "abc مرحبا [12] ك"])
def test_mixed_directions_are_ordered_as_by_raqm(string):
    assert looks_alike(shown(string), by_pillow(string))
    assert not looks_alike(shown(string), by_pillow(string, engine=ImageFont.Layout.BASIC))


@pytest.mark.parametrize("string, font", [("क्षत्रिय", "NotoSansDevanagari-Regular.ttf"),
                                          ("日本語かな", "NotoSansCJK-Regular.ttc")])
def test_missing_letters_come_from_an_installed_font(string, font):
    assert looks_alike(shown(string, env=with_only(SERIF, font)), by_harfbuzz(string, font))


def test_a_letter_and_its_mark_come_from_one_font():
    """The built-in font has the dotted circle, but not the vowel sign that goes before it."""
    string, font = "\u25cc\u093f", "NotoSansDevanagari-Regular.ttf"
    assert looks_alike(shown(string, env=with_only(font)), by_harfbuzz(string, font))


def test_a_colour_font_gives_its_emoji_and_leaves_the_letters_to_another():
    font = "NotoColorEmoji.ttf"
    fox = shown("\U0001f98a", env=with_only(font))
    assert ink(fox)[2] - ink(fox)[0] > LARGE * 0.8 and fox.mean() > 2
    assert looks_alike(shown("ab", f"font={installed(font)}"), by_harfbuzz("ab", SANS))


@pytest.mark.parametrize("config", ["missing", "empty"])
def test_a_system_with_no_fonts_shows_text_and_prints_nothing(config):
    env = with_only() if config == "empty" else {**os.environ, "FONTCONFIG_FILE": "/no/fonts.conf"}
    for string in "Grüße © Привет", "a語b":
        assert looks_alike(shown(string, env=env), by_pillow(string))


def test_fontconfig_starts_only_for_a_missing_letter():
    env = with_only(SERIF)
    shown("Grüße\t\u200d\ufe0f\x1b\udcff\n\u3000مرحبا", env=env)
    assert not Path("cache").exists()
    shown("語", env=env)
    assert Path("cache").exists()


@pytest.mark.parametrize("name, font", [("dejavu serif", SERIF), ("DejaVu Serif", SERIF),
                                        ("DejaVu Serif:bold", "DejaVuSerif-Bold.ttf"),
                                        ("DejaVu Serif Bold", "DejaVuSerif-Bold.ttf")])
def test_a_family_is_found_by_name(name, font):
    env = with_only(SANS, SERIF, "DejaVuSerif-Bold.ttf")
    assert looks_alike(shown("Menu", f'font="{name}"', env=env), by_pillow("Menu", font))
    assert "test.scene:1: no usable font 'Nonesuch' is installed" in refusal(
        "draw", write("text a 0 0 red font=Nonesuch"), "-o", "frame.ppm", env=env)


INTER = "Inter.var.ttf"


def is_instance(got, axes, font=INTER, string="Hamburg AVATAR To"):
    """The outlines give the amount of ink, and the shaper the length of the line."""
    expected = by_harfbuzz(string, font, f"--variations={axes}")
    return looks_alike(got, expected) and abs(got.sum() / expected.sum() - 1) < 0.02


@pytest.mark.parametrize("options, axes", [
    ("font=Inter", "wght=400"),
    ("font=Inter weight=bold", "wght=700"),
    ("font=Inter:bold", "wght=700"),
    ("font=Inter:bold weight=bold", "wght=700"),
    ("font=Inter:light", "wght=300"),
    ("font=Inter:light weight=bold", "wght=700"),
    ("font=Inter:black weight=bold", "wght=900"),
    ("font=Inter:italic", "slnt=-10"),
    ("font=Inter:italic weight=bold", "wght=700,slnt=-10"),
    ("font=Inter:medium:italic", "wght=500,slnt=-10"),
    ('font="Inter Semi Bold"', "wght=600"),
    ('font="inter thin italic"', "wght=100,slnt=-10"),
])
def test_a_variable_family_gives_the_instance_that_is_asked_for(options, axes):
    assert is_instance(shown("Hamburg AVATAR To", options, env=with_only(INTER)), axes)


@pytest.mark.parametrize("font", [INTER, "Inter-italic.var.ttf"])
def test_a_variable_file_has_its_own_bold_beside_its_regular(font):
    Path("test.scene").write_text("".join(
        f'text "Hamburg AVATAR To" 40 {200 * i} white size={LARGE} font={installed(font)} '
        f"weight={weight}\n" for i, weight in enumerate(["bold", "normal", "bold"])))
    got = render("draw", "test.scene", size=(1600, 600), env=with_only())[..., 0]
    for line, weight in zip(np.split(got, 3), (700, 400, 700)):
        assert is_instance(line, f"wght={weight}", font)


def test_a_variable_file_is_normal_whatever_its_default():
    """The axis is labelled afresh, so that what was 900 is now 400, and the default is 100."""
    font = installed(INTER).read_bytes()
    axis, relabelled = (b"wght" + struct.pack(">3i", *(weight << 16 for weight in weights))
                        for weights in ((100, 400, 900), (50, 100, 400)))
    Path("thin.ttf").write_bytes(font.replace(axis, relabelled))
    assert is_instance(shown("Hamburg AVATAR To", "font=thin.ttf"), "wght=900")


def test_a_variable_font_that_stands_in_is_bold_too():
    """The built-in font has no raised MC or MD."""
    string = "\U0001f16a\U0001f16b" * 3
    assert is_instance(shown(string, "weight=bold", env=with_only(INTER)), "wght=700",
                       string=string)


def write(scene, path="test.scene"):
    Path(path).write_text(scene)
    return path


def test_a_font_file_is_relative_to_the_scene():
    Path("theme").mkdir()
    shutil.copy(installed(SERIF), "theme/own.TTF")
    scene = write(f"text Menu 9 9 white size={LARGE} font=own.TTF", "theme/a.scene")
    assert looks_alike(render("draw", scene, size=(500, 200))[..., 0], by_pillow("Menu", SERIF))


@pytest.mark.parametrize("options, cause", [
    ("font=gone.ttf", "gone.ttf: cannot open it: No such file"),
    ("font=./test.scene", "not a TrueType or OpenType font"),
    ("size=8193", "over the limit of 8192 pixels"),
    ("align=middle", "is not one of: left, center, right"),
    ("width=wide", "is not a length"),
])
def test_a_mistake_is_named(options, cause):
    message = refusal("draw", write(f"\ntext a 0 0 red {options}"), "-o", "frame.ppm")
    assert "test.scene:2: " in message and cause in message


def test_a_font_file_that_is_cut_while_in_use_is_an_error_at_worst():
    shutil.copy(installed(SERIF), "own.ttf")
    with Running("draw", "-", size=(900, 900)) as running:
        def send(lines):
            running.process.stdin.write(lines + b"\npresent\n")
            running.process.stdin.flush()
            wait_until(running.is_idle)
        send(b"text Menu 0 0 white font=own.ttf size=900")
        os.truncate("own.ttf", 100)
        send(b"rect 0 0 900 900 #ff000080")
        send(b"text Soup 0 0 white font=own.ttf")
        status, complaint = running.finish()
    assert status >= 0 and re.search(":[15]: own.ttf: not a TrueType", complaint)


@pytest.mark.parametrize("value, seen", [
    ('" 0 0 red size=9', '" 0 0 red size=9'), ("${x} %s%n \\n", "${x} %s%n \\n"),
    ("width=3", "width=3"), ("\x1b[2J\x07\r\x7f", "^[[2J^G^M^?"),
    ("a\udcffb\udce2\udc82\u009b", "a\ufffdb\ufffd\ufffd\ufffd"),
])
def test_a_value_is_drawn_and_does_nothing_else(value, seen):
    assert looks_alike(shown(value), by_pillow(seen))


def test_a_newline_in_a_value_starts_a_line_and_not_a_statement():
    got = shown("a\r\nbackground red", size=(1200, 500))
    # DejaVu's ascent and descent are 1901 and 483 of 2048.
    second_line = 40 + round(LARGE * (1901 + 483) / 2048)
    assert looks_alike(got[:second_line], by_pillow("a"))
    assert looks_alike(got[second_line:], by_pillow("background red"))


def test_only_a_bare_name_is_an_option():
    assert draw('text "width=3" 0 0 white size=20', size=(99, 30)).any()
    assert "a word is missing" in refusal("draw", write("text width=3 0 red"), "-o", "frame.ppm")


@pytest.mark.parametrize("string, options, side", [
    ("HHHH\\nH", "", 0), ("HHHH\\nH", "anchor=top", 1), ("HHHH\\nH", "anchor=top-right", 2),
    ("HHHH\\nH", "anchor=top align=right", 2), ("HHHH\\nH", "align=center", 1),
    ("םםםם\\nם", "", 2), ("םםםם\\nם", "anchor=top-left", 0), ("םםםם\\nם", "align=${unset}", 2),
])
def test_lines_follow_the_anchor_or_else_their_direction(string, options, side):
    got = draw(f'text "{string}" 50% 0 white size=40 {options}', size=(400, 100))[..., 0]
    long, short = ink(got[:47]), ink(got[47:])
    assert abs((short[0] - long[0]) * (2 - side) + (short[2] - long[2]) * side) <= 2


def test_the_anchor_places_the_box_and_the_size_follows_the_screen():
    got = draw("text H 50% 50% white anchor=center", size=(2000, 3000))[..., 0]
    left, top, right, bottom = ink(got)
    # DejaVu's capitals are 1493 of 2048 high.
    assert abs(bottom - top - 60 * 1493 / 2048) <= 1
    assert abs(left + right - 2000) <= 2 and abs(top + bottom - 3000) <= 3


def test_a_wrapped_line_is_ordered_by_itself():
    wrapped = draw('text "אבג one two דהו" 0 0 white size=30 width=130', size=(140, 80))
    broken = draw('text "אבג one\\n\u200ftwo דהו" 0 0 white size=30 width=130', size=(140, 80))
    assert wrapped[40:].any() and difference(wrapped, broken) == 0


def test_ink_outside_the_box_is_not_cut():
    string = "jA\u030a\u030a\u030a"
    got = draw(f'text "{string}" 99 99 white size={LARGE}', size=(400, 300))[..., 0]
    assert ink(got)[0] < 99 and ink(got)[1] < 99
    assert looks_alike(got, by_harfbuzz(string, SANS))


def test_memory_does_not_grow_with_frames_or_size():
    def peak(frames, size):
        script = "".join(f"set v {i}\npresent\n" for i in range(frames))
        return peak_kib("draw", "-", "--size", "640x480", "-o", "frame.ppm",
                        stdin=f"text @${{v}} -2000 -3000 white size={size}\n{script}".encode())
    assert peak(20000, 8192) < peak(1, 16) + 1024


def small(string, options, *arguments, **how):
    Path("test.scene").write_text(f'text "{string}" 10 10 white {options}')
    return render("draw", "test.scene", *arguments, size=(500, 400), **how)[..., 0]


def cropped(grey):
    left, top, right, bottom = ink(grey)
    return grey[top:bottom, left:right]


def in_monochrome(string, font, size):
    """Pillow sets each letter by itself, since it rounds the place of a whole line."""
    face = ImageFont.truetype(str(font), size, layout_engine=ImageFont.Layout.BASIC)
    picture, x = Image.new("1", (500, 400)), 10
    for letter in string:
        ImageDraw.Draw(picture).text((x, 200), letter, 1, face, anchor="ls")
        x += face.getlength(letter, "1")
    return cropped(np.asarray(picture) * 255)


@pytest.mark.parametrize("size", [9, 11, 11.4, 16, 40])
def test_hard_edges_are_freetypes_monochrome(size):
    got = small("Hill and emu 108", f"size={size} smooth=no")
    expected = in_monochrome("Hill and emu 108", installed(SANS), round(size))
    assert difference(cropped(got), expected) == 0


@pytest.mark.parametrize("size", [250, 900])
def test_large_letters_have_hard_edges_too(size):
    Path("test.scene").write_text(f"text O 0 0 white size={size} smooth=${{smooth}}")
    hard, smooth = (render("draw", "test.scene", "--set", f"smooth={answer}", size=(800, 1000))
                    for answer in ("no", "yes"))
    assert set(np.unique(hard)) == {0, 255} and abs(hard.sum() / smooth.sum() - 1) < 0.03


def test_two_grays_have_hard_edges_unless_told_otherwise():
    hard = small("Wavy", "size=11 smooth=no")
    for options in "", "smooth=${unset}":
        assert difference(small("Wavy", f"size=11 {options}", "--grays", 2), hard) == 0
    assert difference(small("Wavy", "size=11 smooth=yes", "--grays", 2), hard)
    assert len(np.unique(small("Wavy", "size=11", "--grays", 4))) == 4


def test_a_backdrop_lies_behind_the_letters_and_not_the_whole_box():
    scene = "background blue\ntext ${v} 0 10 white size=12 width=200 align=center backdrop=red"
    frame = draw(scene, "--set", "v=HH", size=(200, 40))
    left, top, right, bottom = ink(frame[..., 0])
    assert (top, bottom) == (10, 24) and 85 < left < 92 and 108 < right < 115
    assert (frame[top:bottom, left:right, 0] == 255).all() and frame[..., 1].max() > 200
    assert not draw(scene, "--set", "v= ", size=(200, 40))[..., 0].any()


@pytest.mark.parametrize("words", [
    "|tap=open|", "|smooth=no|", "|size=9|", "|if=x|", "size=9 |tap=open|", "|tap=open| size=9",
    "if=x |backdrop=red|", "|backdrop=red| if=x"])
def test_a_word_that_is_needed_as_the_text_is_the_text(words):
    bare, quoted = (draw(f"text {words.replace('|', quote)} 0 0 white size=20", size=(200, 40))
                    for quote in ("", '"'))
    assert bare.any() and difference(bare, quoted) == 0


def bdf(registry="ISO10646", encoding=1):
    """Its only letter is an F of 3 by 5, in a cell of 4 by 7."""
    return ("STARTFONT 2.1\nFONT tiny\nSIZE 7 72 72\nFONTBOUNDINGBOX 4 7 0 -1\nSTARTPROPERTIES 5\n"
            f'PIXEL_SIZE 7\nFONT_ASCENT 6\nFONT_DESCENT 1\nCHARSET_REGISTRY "{registry}"\n'
            f'CHARSET_ENCODING "{encoding}"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR F\nENCODING 70\n'
            "SWIDTH 571 0\nDWIDTH 4 0\nBBX 3 5 0 0\nBITMAP\nE0\n80\nC0\n80\n80\nENDCHAR\nENDFONT\n")


@pytest.mark.parametrize("options", ["size=1", "size=7", "size=90 smooth=yes"])
def test_a_bdf_font_is_drawn_bit_for_bit(options):
    Path("tiny.bdf").write_text(bdf())
    letter = np.unpackbits(np.array([[0xe0], [0x80], [0xc0], [0x80], [0x80]], "u1"), axis=1)[:, :4]
    expected = np.zeros((400, 500), int)
    for x, y in (10, 11), (14, 11), (10, 18):
        expected[y:y + 5, x:x + 4] = letter * 255
    assert difference(small("FF\\nF", f"font=tiny.bdf width=8 {options}"), expected) == 0


def test_a_letter_that_a_bitmap_font_lacks_comes_at_its_size():
    Path("tiny.bdf").write_text(bdf())
    got = small("H", "font=tiny.bdf size=50")
    assert difference(cropped(got), in_monochrome("H", installed(SANS), 7)) == 0


@pytest.mark.parametrize("content, cause", [
    (bdf("KOI8", "R"), "encoding"), (bdf()[:60], "damaged"),
], ids=["koi8", "cut"])
def test_a_bitmap_font_that_cannot_be_used_is_named(content, cause):
    Path("tiny.bdf").write_text(content)
    message = refusal("draw", "-", "-o", "frame.ppm", stdin=b"text F 0 0 red font=tiny.bdf")
    assert "tiny.bdf" in message and cause in message


@pytest.mark.parametrize("font, size, strike", [
    ("terminus-normal.otb", 1, 12), ("terminus-normal.otb", 15, 14),
    ("terminus-normal.otb", 15.2, 16), ("terminus-normal.otb", 200, 32),
    ("ter-u16n_unicode.pcf.gz", 9, 16), ("ter-u12n_iso-8859-1.pcf.gz", 30, 12),
])
def test_terminus_is_drawn_at_its_nearest_size(font, size, strike):
    expected = in_monochrome("Grüße, 42", installed(font), strike)
    Path(font).symlink_to(installed(font))
    names = [font]
    if font.endswith(".gz"):
        names.append(font[:-3])
        Path(names[1]).write_bytes(gzip.decompress(Path(font).read_bytes()))
    for name in names:
        assert difference(cropped(small("Grüße, 42", f"font={name} size={size}")), expected) == 0


def test_a_bitmap_font_is_found_by_its_family():
    font = "terminus-normal.otb"
    got = small("Hello", "font=Terminus size=20", env=with_only(SERIF, font))
    assert difference(cropped(got), in_monochrome("Hello", installed(font), 20)) == 0
