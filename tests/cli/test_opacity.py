# SPDX-License-Identifier: MIT
import pytest
from command import difference, draw, needs

SIZE = (120, 80)
UNDER = "noise 0 0 100% 100%\n"


@pytest.mark.parametrize("statement", [
    "background red to=blue if=yes", "pixel 5 5 white", "line 0 0 99 70 white",
    "polyline 9 9 99 70 99 9 9 70 white width=9", "polygon 9 9 99 9 50 70 white",
    "rect 9 9 90 50 white", "circle 60 40 30 white", "noise 9 9 90 50 seed=1",
    "progress 9 9 90 30 white value=40 track=blue", "spinner 60 40 30 white",
    'plot "1 5 2" 9 9 90 60 white width=9', "chromaticity 0 0 80",
    pytest.param("qr hello 0 0 70", marks=needs("QR")),
    pytest.param("text Ag 9 9 white size=48", marks=needs("TEXT")),
], ids=lambda text: text.split()[0])
def test_an_item_fades_as_a_whole(statement):
    under, full = draw(UNDER, size=SIZE), draw(UNDER + statement, size=SIZE)
    got = draw(f"{UNDER}{statement} opacity=30%", size=SIZE)
    assert difference(got, under + 0.3 * (full - under)) <= 1.5
    assert (full != under).any() and (got == under)[full == under].all()
    assert difference(draw(f"{UNDER}{statement} opacity=0", size=SIZE), under) == 0


@needs("TEXT")
@pytest.mark.parametrize("parts", ["shadow=#ff0000{0}", "backdrop=#0000ff{0}",
                                   "shadow=#ff0000{0} backdrop=#0000ff{0}"])
def test_text_fades_each_of_its_colours(parts):
    text = UNDER + "text Ag 9 9 #ffffff{0} size=48 " + parts
    got = draw(text.format("") + " opacity=0.4", size=SIZE)
    assert difference(got, draw(text.format("66"), size=SIZE)) == 0


@needs("TEXT")
def test_a_gradient_behind_text_fades_too():
    text = UNDER + "text Ag 9 9 white size=48 opacity=0.4 backdrop="
    assert difference(draw(text + "linear-gradient(blue, blue)", size=SIZE),
                      draw(text + "blue", size=SIZE)) <= 1


def test_a_faded_item_that_covers_the_screen_hides_nothing():
    got = draw("background red\nrect 0 0 100% 100% blue opacity=0.2", size=SIZE)
    assert (got == (204, 0, 51)).all()


@needs("QR")
def test_a_word_that_was_text_before_it_was_an_option_is_still_text():
    for before in "", "anchor=top-left":
        bare, quoted = (draw(f"qr {before} {word} 0 0 70", size=SIZE)
                        for word in ("opacity=0.5", '"opacity=0.5"'))
        assert difference(bare, quoted) == 0
    assert draw("qr opacity=0.2 a=b 0 0 70", size=SIZE).max() == 51
