# SPDX-License-Identifier: MIT
"""HEIC, AVIF and TIFF from their usual encoders, and what a converter may cost or do."""
import ctypes
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from command import (BUILD, difference, draw, needs, over, pixels, refusal, render, run, start,
                     wait_until)
from PIL import Image, ImageOps
from reading import (CORRUPT, FRAMES, LIMIT, MIB, UNSUPPORTED, attempt, memory_cap, read, refused,
                     seen_difference)
from samples import encode, noise, rgba
from test_pictures_color import check_wide, ink_profile, wide_profile

MEMORY, SYSTEM = 2, 4
SQUARE = b'<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect fill="red" ' \
         b'width="8" height="8"/></svg>'


def photo(mode="RGB"):
    """Smooth, so that a lossy encoder keeps it, and different in every corner."""
    y, x = np.mgrid[:96, :160]
    planes = [30 + x, 40 + 2 * y, 230 - x // 2 - y, 255 - x - y]
    image = Image.fromarray(np.dstack(planes).astype("u1"), "RGBA")
    return (image if mode.endswith("A") else image.convert("RGB")).convert(mode)


def made_by(command, image, **how):
    image.save("in.png", **how)
    subprocess.run(command.split(), check=True, capture_output=True)
    return next(Path().glob("out.*")).read_bytes()


@pytest.mark.parametrize("mode, command, tolerance", [
    ("RGB", "heif-enc -q 95 in.png -o out.heic", 6),
    ("RGBA", "heif-enc -q 95 in.png -o out.heic", 6),
    ("L", "heif-enc -q 95 in.png -o out.heic", 6),
    ("RGB", "avifenc --min 0 --max 4 -y 420 in.png out.avif", 6),
    ("RGB", "avifenc --min 0 --max 4 -r limited in.png out.avif", 6),
    ("RGB", "avifenc --min 0 --max 4 -d 10 in.png out.avif", 6),
    ("RGBA", "avifenc --min 0 --max 4 -d 10 in.png out.avif", 6),
    ("RGBA", "avifenc --min 0 --max 4 --premultiply in.png out.avif", 6),
    ("RGBA", "avifenc --lossless in.png out.avif", 0),
    ("RGB", "convert in.png -define tiff:rows-per-strip=7 out.tif", 0),
    ("RGBA", "convert in.png -define tiff:tile-geometry=48x64 -compress lzw out.tif", 0),
    ("RGB", "convert in.png -interlace plane -compress zip out.tif", 0),
    ("RGB", "convert in.png -compress jpeg -quality 95 out.tif", 6),
    ("RGBA", "convert in.png -depth 16 -define tiff:endian=msb out.tif", 0),
    ("LA", "convert in.png -depth 16 out.tif", 0),
    ("RGB", "convert in.png -colorspace cmyk out.tif", 1),
    ("RGB", "convert in.png -colorspace cmyk -depth 16 out.tif", 1),
    ("P", "convert in.png -type palette out.tif", 0),
    ("1", "convert in.png -compress fax out.tif", 0),
    ("1", "convert in.png -compress group4 out.tif", 0),
    ("RGB", "convert in.png TIFF64:out.tif", 0),
])
def test_it_agrees_with_the_picture_that_it_was_made_from(mode, command, tolerance):
    assert seen_difference(read(made_by(command, photo(mode))), rgba(photo(mode))) <= tolerance


def test_the_alpha_of_a_tiff_may_be_associated():
    """ImageMagick 7 cannot make this file, since it multiplies alpha by itself."""
    image = photo("RGBA")
    data = encode(Image.frombytes("RGBA", image.size, image.convert("RGBa").tobytes()), "TIFF")
    extra_samples = b"\x52\1\3\0\1\0\0\0"
    data = data.replace(extra_samples + b"\2", extra_samples + b"\1")
    assert seen_difference(read(data), rgba(image)) <= 1


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_tiff_is_turned_upright(orientation):
    image = noise("RGB")
    image.getexif()[0x112] = orientation
    data = encode(noise("RGB"), "TIFF", tiffinfo={0x112: orientation})
    assert difference(read(data), rgba(ImageOps.exif_transpose(image))) == 0


def test_a_heif_is_turned_by_its_own_box_and_not_again_by_its_exif():
    tags = Image.Exif()
    tags[0x112] = 6
    Path("tags").write_bytes(tags.tobytes()[6:])
    data = made_by("avifenc --lossless --irot 3 --exif tags in.png out.avif", photo())
    assert difference(read(data), np.rot90(rgba(photo()), 3)) == 0


def test_a_coarse_fax_keeps_its_shape():
    data = encode(noise("1"), "TIFF", compression="group3", dpi=(204, 98))
    assert difference(read(data), rgba(noise("1")).repeat(2, 0)) == 0


def test_profiles_and_codings_are_applied():
    for data in (encode(photo(), "TIFF", icc_profile=wide_profile()),
                 made_by("avifenc --lossless in.png out.avif", photo(),
                         icc_profile=wide_profile())):
        check_wide(read(data), rgba(photo()))
    data = made_by("avifenc --lossless --cicp 12/13/0 in.png out.avif",
                   Image.new("RGB", (8, 8), (204, 76, 51)))
    assert difference(read(data)[0, 0], np.array([221, 64, 37, 255])) <= 1
    inks = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
    data = encode(inks, "TIFF", icc_profile=ink_profile())
    assert difference(read(data)[0, 0], np.array([188, 255, 255, 255])) <= 2


def test_it_works_from_a_pipe_and_in_a_scene_whatever_its_name():
    data = encode(noise("RGBA", 40, 30), "TIFF")
    expected = over(rgba(noise("RGBA", 40, 30)), 0)
    Path("scan.jpg").write_bytes(data)
    assert difference(render("show", "-", stdin=data, size=(40, 30)), expected) <= 1
    assert difference(draw("image scan.jpg 0 0", size=(40, 30)), expected) <= 1


@pytest.mark.parametrize("command", ["heif-enc in.png -o out.heic", "avifenc in.png out.avif",
                                     "convert in.png out.tif"])
def test_a_file_that_is_cut_off_is_refused(command):
    data = made_by(command, noise("RGB", 128, 128))
    refused(data[:len(data) * 3 // 4], CORRUPT)


def test_the_preview_in_a_raw_file_is_not_passed_off_as_the_picture():
    assert "raw" in refused(encode(noise("RGB"), "TIFF", tiffinfo={254: 1}), UNSUPPORTED)


def test_a_converter_is_held_to_the_memory_limit():
    data = encode(Image.new("1", (9000, 9000)), "TIFF", compression="group4", strip_size=1 << 30)
    assert "memory limit" in refused(data, LIMIT, memory_limit=16 * MIB, size=(90, 90))


def test_a_missing_converter_names_its_package(monkeypatch):
    Path("logo.svg").write_bytes(SQUARE)
    monkeypatch.setenv("SCANOUT_CONVERTERS", "nowhere")
    assert "scanout-converters" in refusal("show", "logo.svg", "-o", "x.png")
    refused(SQUARE, SYSTEM)


def test_a_converter_that_was_left_out_names_its_switch():
    smallest = BUILD / "smallest/scanout"
    if not smallest.exists():
        pytest.skip("`make test-smallest` has not been run")
    for name, data in ("SVG", SQUARE), ("AVIF", made_by("avifenc in.png out.avif", photo())):
        done = subprocess.run([smallest, "show", "-", "-o", "x.ppm"], input=data,
                              capture_output=True)
        assert f"rebuild with WITH_{name}=1" in done.stderr.decode()


@pytest.mark.parametrize("command", ["heif-enc -p preset=ultrafast in.png -o out.heic",
                                     "avifenc -s 10 in.png out.avif",
                                     "convert in.png -compress zip out.tif"])
def test_a_converter_that_is_starved_blames_the_machine(command):
    data = made_by(command, photo().resize((2000, 1200)))
    codes = {attempt(data, memory_cap(mebibytes), size=(16, 16)).returncode
             for mebibytes in (*range(2, 20, 2), *range(20, 100, 6), 400)}
    assert {0} < codes <= {0, MEMORY, SYSTEM}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root's converters change their user")
def test_root_needs_no_capability_to_end_a_converter():
    Path("a.tif").write_bytes(encode(noise("RGB", 40, 30), "TIFF"))
    subprocess.run(["setpriv", "--bounding-set", "-kill", BUILD / "scanout", "show", "a.tif",
                    "--size", "40x30", "-o", "x.png"], check=True, timeout=60)
    assert difference(pixels("x.png"), np.array(noise("RGB", 40, 30), int)) == 0


def test_the_command_links_none_of_their_libraries():
    if b"ld-musl" in (BUILD / "scanout").read_bytes():
        pytest.skip("ldd is glibc's")
    needed = subprocess.check_output(["ldd", BUILD / "scanout"], text=True)
    assert "libjpeg" in needed and not re.search("rsvg|heif|avif|tiff|seccomp|cairo", needed)


def converter_at_work(process):
    """Its process ID, once it is in its sandbox and has been running for a while."""
    def find():
        for path in Path(f"/proc/{process.pid}/task").glob("*/children"):
            try:
                for child in path.read_text().split():
                    if int(Path(f"/proc/{child}/stat").read_text().split()[13]) > 100:
                        return found.append(int(child)) or True
            except OSError:
                pass
    found = []
    wait_until(find)
    return found[0]


ENDLESS = SQUARE.replace(
    b"<rect", b'<filter id="f"><feTurbulence baseFrequency="9" numOctaves="9"/></filter>' +
    b'<rect width="8" height="8" filter="url(#f)"/>' * 5000 + b"<rect")


def endless_reading(*wrapper):
    Path("picture").write_bytes(ENDLESS)
    return subprocess.Popen([*wrapper, FRAMES, "picture", "size=800,800"])


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGABRT])
@needs("SVG")
def test_a_converter_that_is_killed_blames_the_machine(number):
    with endless_reading() as process:
        os.kill(converter_at_work(process), number)
    assert process.returncode == SYSTEM


@needs("SVG")
def test_a_converter_that_crashes_does_not_call_its_file_damaged():
    """A queued signal stands in for a fault, since it does not look like one from kill()."""
    with endless_reading() as process:
        ctypes.CDLL(None).sigqueue(converter_at_work(process), signal.SIGSEGV, None)
    assert process.returncode == UNSUPPORTED


@pytest.mark.thorough
@needs("SVG")
def test_a_converter_that_is_late_blames_the_machine_and_is_ended():
    powerless = ("setpriv", "--bounding-set", "-kill") if os.geteuid() == 0 else ()
    with endless_reading(*powerless) as process:
        child = converter_at_work(process)
        os.kill(child, signal.SIGSTOP)
    assert process.returncode == SYSTEM and not Path(f"/proc/{child}").exists()


def folder_with_an_endless_drawing():
    os.mkdir("folder")
    Path("folder/a.svg").write_bytes(ENDLESS)
    Image.new("RGB", (8, 8), "blue").save("folder/b.png")
    return start("show", "folder", "--size", "800x800", "-o", "x.ppm")


@needs("SVG")
def test_a_converter_has_no_privileges_and_its_crash_costs_one_picture_and_one_line():
    with folder_with_an_endless_drawing() as process:
        child = converter_at_work(process)
        status = dict(re.findall(r"(\w+):\s*(\w+)", Path(f"/proc/{child}/status").read_text()))
        os.kill(child, signal.SIGKILL)
        said = process.stderr.read().decode()
    assert (status["Seccomp"], status["NoNewPrivs"], int(status["CapEff"], 16)) == ("2", "1", 0)
    assert said.count("\n") == 1 and "a.svg: the SVG converter was killed" in said
    assert process.returncode == 0 and (pixels("x.ppm") == (0, 0, 255)).all()


@pytest.mark.thorough
@needs("SVG")
def test_a_converter_that_hangs_costs_one_picture_and_one_line():
    with folder_with_an_endless_drawing() as process:
        child = converter_at_work(process)
        said = process.stderr.read().decode()
    assert said.count("\n") == 1 and "a.svg: the SVG converter did not finish in 20 s" in said
    assert (pixels("x.ppm") == (0, 0, 255)).all() and not Path(f"/proc/{child}").exists()


def test_a_stand_in_has_the_size_of_its_drawing_and_stays_sharp(monkeypatch):
    Path("logo.svg").write_bytes(SQUARE.replace(b'red" width="8"', b'red" width="4.5"'))
    Path("theme.scene").write_text("image logo.svg 0 0 size=80x80\nimage logo.svg 80 0")
    shutil.copy("theme.scene", "before")
    expected = render("draw", "theme.scene", size=(100, 80))
    os.mkdir("copies")
    for name in "logo.svg", "theme.scene":
        assert run("prerender", name, "copies").returncode == 0
        os.rename(f"copies/{name}", name)
    monkeypatch.setenv("SCANOUT_CONVERTERS", "nowhere")
    assert Path("theme.scene").read_text() == Path("before").read_text()
    assert difference(render("draw", "theme.scene", size=(100, 80)), expected) <= 2
