# SPDX-License-Identifier: MIT
"""What the last release's README, tutorial, recipes and examples show still builds and runs."""
import shutil
import subprocess
from pathlib import Path

import pytest
from command import ROOT, render
from pages import blocks_of, furnish, run_page

PREVIOUS = "02d5622"
RECIPES = """cairo camera e-paper golden-picture menu-board night oled photo-frame pi-kiosk
    touch-panel update-screen""".split()


@pytest.fixture(scope="module")
def previous(tmp_path_factory):
    folder = tmp_path_factory.mktemp("previous")
    archive = subprocess.run(f"git -C {ROOT} archive {PREVIOUS}", shell=True, capture_output=True)
    if archive.returncode:
        pytest.skip("it needs git, and the project's history")
    subprocess.run(["tar", "-xC", folder], input=archive.stdout, check=True)
    return folder


def build(source, prefix):
    subprocess.run(f"cc -Wall -Werror {source} -Wl,-rpath,{prefix}/lib -lm "
                   f"$(PKG_CONFIG_PATH={prefix}/lib/pkgconfig pkg-config --cflags --libs scanout)",
                   shell=True, check=True)


@pytest.mark.parametrize("name", ["README", "docs/tutorial",
                                  *(f"docs/recipes/{recipe}" for recipe in RECIPES)])
def test_pages(previous, prefix, name):
    furnish(Path.cwd())
    Path("examples").unlink()
    shutil.copytree(previous / "examples", "examples")
    assert run_page(previous / f"{name}.md", prefix, Path.cwd()) == (0, "")
    for text in blocks_of(previous / f"{name}.md", "c"):
        Path("a.c").write_text(text)
        build("a.c", prefix)


def test_scenes(previous):
    for scene in (previous / "examples").glob("*.scene"):
        assert render("draw", scene, "--set", "picture.path=dusk.jpg", size=(320, 180)).any()


@pytest.mark.parametrize("name, arguments", [
    ("headless", ["a.png"]), ("hello", ["logo.png"]), ("live", ["demo.scene"]),
    ("bounce", ["logo.png"]), ("paint", [])])
def test_programs(previous, prefix, name, arguments):
    """Those that run until they are stopped end cleanly at SIGTERM."""
    shutil.copytree(previous / "examples", ".", dirs_exist_ok=True)
    build(f"{name}.c", prefix)
    done = subprocess.run(["timeout", "--preserve-status", "1", "./a.out", *arguments],
                          env={"SCANOUT_DEVICE": "memory"}, capture_output=True,
                          start_new_session=True)
    assert (done.returncode, done.stderr) == (0, b"")
