# SPDX-License-Identifier: MIT
"""Text that has to fit, against Pango, and the other looks that a text can have."""
import os
import subprocess
import time
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from command import draw, needs, render
from test_text import ink, installed, with_only

pytestmark = needs("TEXT")

SIZE = 40
SAMPLES = {
    "latin": ("DejaVuSans.ttf", "DejaVu Sans",
              "The well-known cafe\u0301 at Sa\u0303o Joa\u0303o opens again (at last) on Monday, "
              "after a long and quiet winter"),
    "arabic": ("NotoSansArabic-Regular.ttf", "Noto Sans Arabic",
               "يصل القطار القادم إلى المحطة الرئيسية بعد عشر دقائق "
               "فيرجى الانتظار خلف الخط الأصفر"),
    "hindi": ("NotoSansDevanagari-Regular.ttf", "Noto Sans Devanagari",
              "यात्रीगण कृपया ध्यान दें दिल्ली जाने वाली गाड़ी "
              "कुछ ही समय में प्लेटफ़ॉर्म पर आ रही है"),
    "japanese": ("NotoSansCJK-Regular.ttc", "Noto Sans CJK JP",
                 "まもなく、「東京」行きの電車がまいります。ちょっと黄色い線の内側まで下がって、お待ちください。"),
}


def lay_out(family, string, width, ellipsis=False):
    try:
        import gi
        gi.require_versions({"Pango": "1.0", "PangoCairo": "1.0"})
    except (ImportError, ValueError):
        pytest.skip("Pango is missing; `make setup-dev` installs it")
    from gi.repository import Pango, PangoCairo
    context = PangoCairo.FontMap.get_default().create_context()
    context.set_round_glyph_positions(False)
    layout = Pango.Layout.new(context)
    layout.set_font_description(Pango.FontDescription.from_string(f"{family} {SIZE}px"))
    layout.set_width(width * Pango.SCALE)
    layout.set_ellipsize(Pango.EllipsizeMode.END if ellipsis else Pango.EllipsizeMode.NONE)
    layout.set_text(string)
    return layout


def lines_by_pango(family, string, width):
    return [string.encode()[line.start_index:][:line.length].decode().strip()
            for line in lay_out(family, string, width).get_lines_readonly()]


def shown(font, string, options):
    Path("t.scene").write_text(f"text ${{v}} 20 20 white size={SIZE} font={installed(font)} "
                               + options)
    return render("draw", "t.scene", "--set", f"v={string}", size=(900, 700))[..., 0]


@pytest.mark.parametrize("script", SAMPLES)
def test_lines_break_where_pango_breaks_them(script):
    font, family, string = SAMPLES[script]
    installed(font)
    compared = 0
    for width in range(250, 800, 61):
        lines = lines_by_pango(family, string, width)
        # Pango's hinting moves the end of a line by a few pixels, so near misses are left out.
        if all(lines == lines_by_pango(family, string, width + more) for more in (-8, 8)):
            compared += 1
            assert (shown(font, string, f"width={width}") ==
                    shown(font, "\n".join(lines), f"width={width}")).all(), (width, lines)
    assert compared >= 3


@pytest.mark.parametrize("script", SAMPLES)
@pytest.mark.parametrize("width", [150, 333, 520])
def test_an_ellipsis_follows_a_whole_cluster_near_pangos(script, width):
    font, family, string = SAMPLES[script]
    installed(font)
    layout = lay_out(family, string, width, ellipsis=True)
    hidden = next(run.item.offset for run in layout.get_line_readonly(0).runs
                  if run.item.analysis.flags & 2)
    ends = [i for i in range(1, len(string)) if not unicodedata.category(string[i]).startswith("M")]
    nearest = min(range(len(ends)), key=lambda i: abs(len(string[:ends[i]].encode()) - hidden))
    got = shown(font, string, f"width={width} lines=1")
    assert any((got == shown(font, string[:end].rstrip() + "…", f"width={width}")).all()
               for end in ends[max(nearest - 1, 0):nearest + 3])
    assert 20 - 2 <= ink(got)[0] and ink(got)[2] <= 20 + width + 2


def test_two_lines_keep_the_first_as_it_was():
    font, _, string = SAMPLES["latin"]
    whole, cut = (shown(font, string, f"width=400 {limit}") for limit in ("", "lines=2"))
    assert (whole[:66] == cut[:66]).all() and ink(cut)[3] < 116 < ink(whole)[3]


def test_shrinking_takes_the_largest_size_that_fits():
    def width(options):
        left, _, right, _ = ink(shown("DejaVuSans.ttf", "Replacement bus", options))
        return right - left
    assert 185 <= width("width=200 overflow=shrink") <= 200
    assert width("width=800 overflow=shrink") == width("")


def test_one_character_shrinks_as_a_word_does():
    left, top, right, bottom = ink(draw("text H 0 0 white size=80 width=30 overflow=shrink",
                                        size=(99, 99))[..., 0])
    assert right <= 30 and bottom - top > right - left > 18


@pytest.mark.parametrize("size", [13, 40, 77])
def test_a_baseline_is_where_the_letters_stand(size):
    for anchor, side in ("baseline-left", 0), ("baseline-right", 2):
        box = ink(draw(f"text HE 150 90 white size={size} anchor={anchor}", size=(300, 99))[..., 0])
        assert box[3] == 90 and abs(box[side] - 150) <= size / 8


def test_bold_keeps_the_typeface():
    def bold(options, **how):
        Path("t.scene").write_text(f"text Hamburg 5 5 white size=40 {options}")
        return render("draw", "t.scene", size=(300, 60), **how)
    real = bold(f"font={installed('DejaVuSans-Bold.ttf')}")
    assert (bold("weight=bold") == real).all() and (bold("font=:bold") == real).all()
    thickened = bold("weight=bold", env=with_only("DejaVuSerif.ttf"))
    assert bold("").sum() * 1.25 < thickened.sum() < real.sum() * 1.1


def test_a_shadow_is_the_same_letters_a_little_lower_and_opacity_fades_them():
    plain = draw("text Ag 5 5 white size=40", size=(99, 60))[..., 0]
    both = draw("text Ag 5 5 #0000 size=40 shadow=white", size=(99, 60))[..., 0]
    assert (both == np.roll(plain, (2, 2), (0, 1))).all()
    half = draw("text Ag 5 5 white size=40 opacity=50%", size=(99, 60))[..., 0]
    assert abs(half - plain / 2).max() <= 1.5


def test_emoji_are_in_colour():
    installed("NotoColorEmoji.ttf")
    for emoji in "😀 😂 ❤️ 👍 🎉 🔥 ✅ 🚀 🌈 🍕 🙏 🥳 👍🏽 🇩🇪 👩‍🚒 🤔".split():
        frame = draw(f"text {emoji} 0 0 white size=40", size=(200, 60))
        assert (np.ptp(frame, axis=2) > 60).sum() > 200, emoji
        assert ink(frame.max(axis=2))[2] < 60, emoji


def clock_is_as_date(pattern, env, encoding="ascii"):
    """`date` is asked before and after, in case the minute ends between."""
    def date():
        return subprocess.check_output(["date", b"+" + pattern.encode(encoding)], env=env)[:-1]
    Path("t.scene").write_text(f'clock now "{pattern}"\ntext ${{now}} 0 0 white size=20', "utf-8")
    before, got, after = date(), render("draw", "t.scene", size=(900, 30), env=env), date()
    return any((got == render("draw", "t.scene", "--set", "now=" + text.decode(encoding),
                              size=(900, 30))).all() for text in {before, after})


def test_a_clock_has_the_conversions_of_date():
    assert clock_is_as_date("%:z %::z %:::z %-:z %q %+6Y %12F", {**os.environ, "TZ": "XYZ-5:30"})


@pytest.mark.parametrize("language, encoding, pattern", [
    ("ru_RU", "KOI8-R", "%A, %-d %B, %^a, %12b, время"), ("ja_JP", "EUC-JP", "%x %A %EY 時"),
])
def test_a_clock_is_utf8_in_any_locale(language, encoding, pattern):
    if not Path("/usr/share/i18n/locales", language).exists():
        pytest.skip("the sources of locales are missing")
    subprocess.run(["localedef", "-i", language, "-f", encoding, f"./{language}"], check=True)
    # glibc's newlocale() leaks its copy of LOCPATH.
    env = {**os.environ, "LOCPATH": os.getcwd(), "LC_ALL": language,
           "ASAN_OPTIONS": "detect_leaks=0"}
    assert clock_is_as_date(pattern, env, encoding)


def test_a_clock_is_strftime_in_the_local_zone(monkeypatch):
    monkeypatch.setenv("TZ", "XYZ-5")
    pattern = "%Y/%j %Z %z"
    dates = [time.strftime("%Y/%j XYZ +0500", time.gmtime(time.time() + 5 * 3600 + late))
             for late in (0, 60)]
    got = draw(f'clock now "{pattern}"\ntext ${{now}} 0 0 white size=20', size=(300, 30))
    assert any((got == draw(f'text "{date}" 0 0 white size=20', size=(300, 30))).all()
               for date in dates)
