# SPDX-License-Identifier: MIT
"""What `make install` and `make deb` give, used from outside the tree."""
import os
import re
import subprocess
from pathlib import Path

import pytest
from command import BUILD, ROOT, pixels
from PIL import Image

UNITS = ["splash", "release", "quit", "initrd", "shutdown@", "show@"]


def sh(command, **environment):
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], text=True,
                          env={**os.environ, **environment}, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*")
                  if not path.is_dir())


def test_a_prefix_of_ones_own_gets_everything_and_uninstall_takes_it_away(make):
    make("install", PREFIX="/home/me/opt", DESTDIR=Path("a stage").resolve())
    installed = files_in("a stage")
    assert all(path.startswith("home/me/opt/") for path in installed)
    for path in ("bin/scanout", "lib/libscanout.a", "lib/libscanout.so", "lib/libscanout.so.2",
                 "include/scanout/scanout.h", "etc/scanout/splash.conf", "share/man/man1/scanout.1",
                 "share/bash-completion/completions/scanout"):
        assert f"home/me/opt/{path}" in installed
    assert "/home/me/opt/bin/scanout splash" in sh("cat a*/*/*/*/lib/systemd/system/*.service")
    make("uninstall", PREFIX="/home/me/opt", DESTDIR=Path("a stage").resolve())
    assert files_in("a stage") == []


def test_under_usr_the_units_and_scripts_are_installed_as_they_are_written(make):
    make("install", PREFIX="/usr", DESTDIR=Path.cwd())
    sources = {path.read_bytes() for path in ROOT.glob("systemd/**/*") if path.is_file()}
    texts = [f"usr/{folder}/{name}"
             for folder in ("lib/systemd", "lib/scanout", "lib/dracut", "share/initramfs-tools")
             for name in files_in(f"usr/{folder}")]
    assert len(texts) > 20
    assert [name for name in texts if Path(name).read_bytes() not in sources] == []


def test_a_changed_config_file_outlasts_install_and_uninstall(make):
    where = {"PREFIX": "/usr", "DESTDIR": Path.cwd()}
    make("install", **where)
    Path("etc/scanout/splash.conf").write_text("rotate = 90\n")
    make("install", **where)
    make("uninstall", **where)
    assert files_in(".") == ["etc/scanout/splash.conf"]
    assert Path("etc/scanout/splash.conf").read_text() == "rotate = 90\n"


@pytest.mark.parametrize("compiler", ["cc -std=c11", "c++ -std=c++11 -x c++"])
def test_each_header_compiles_alone(prefix, compiler):
    for header in (prefix / "include/scanout").iterdir():
        sh(f"echo '#include <scanout/{header.name}>\nint x;' | {compiler} "
           f"{'' if '++' in compiler else '-x c'} -Wall -Wextra -Wpedantic -Werror "
           f"-I{prefix}/include -fsyntax-only -")


@pytest.mark.parametrize("shared", [True, False])
def test_a_program_builds_with_pkg_config(prefix, shared):
    flags = "$(pkg-config --cflags --libs scanout)" if shared else \
        "$(pkg-config --cflags --libs --static scanout | sed s/-lscanout/-l:libscanout.a/)"
    assert sh(f"cc {ROOT}/examples/headless.c {flags}; ./a.out a.png",
              PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig",
              LD_LIBRARY_PATH=f"{prefix}/lib" if shared else "").count("ok: ") == 3
    assert ("libscanout.so.2" in sh("readelf -d a.out")) == shared


def build_with_cmake(prefix, wanted="", options=""):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.13)\nproject(headless C)\n"
        f"find_package(scanout {wanted} REQUIRED)\n"
        f"add_executable(headless {ROOT}/examples/headless.c)\n"
        "target_link_libraries(headless scanout::scanout)\n")
    return sh(f"cmake -B out -DCMAKE_PREFIX_PATH={prefix} {options}; cmake --build out; "
              "out/headless a.png", MAKEFLAGS="")


@pytest.mark.parametrize("shared", [True, False])
def test_a_program_builds_with_cmake(prefix, shared):
    output = build_with_cmake(prefix, "2.0", f"-Dscanout_USE_STATIC_LIBS={not shared}")
    assert output.count("ok: ") == 3
    assert ("libscanout.so.2" in sh("readelf -d out/headless")) == shared


@pytest.mark.parametrize("wanted", ["1.1", "2.999", "3", "1.0...<2.0"])
def test_cmake_refuses_another_version(prefix, wanted):
    with pytest.raises(AssertionError, match="compatible"):
        build_with_cmake(prefix, wanted)


def test_the_libraries_export_what_the_headers_declare(prefix):
    headers = "".join(path.read_text() for path in (prefix / "include/scanout").iterdir())
    declared = set(re.findall(r"^SCANOUT_API[^(]*\b(\w+)\(", headers, re.M))
    assert len(declared) > 100
    assert set(re.findall(r" T (\w+)@@SCANOUT_2", sh(f"nm -D {prefix}/lib/libscanout.so"))) == \
        declared
    assert set(re.findall(r" [A-TV-Z] (\w+)", sh(f"nm {prefix}/lib/libscanout.a"))) == declared


def test_the_manual_pages_format(prefix):
    pages = [page for page in prefix.glob("share/man/*/*") if not page.is_symlink()]
    assert len(pages) > 5
    for page in pages:
        assert sh(f"lexgrog {page}").startswith(f'{page}: "{page.stem} - ')
        headings = re.findall(r"^\S.*", sh(f"man -l {page}"), re.M)
        assert headings[1:4] == ["NAME", "SYNOPSIS", "DESCRIPTION"] and "EXAMPLES" in headings
    for name in re.findall(r" T (\w+)@@", sh(f"nm -D {prefix}/lib/libscanout.so")):
        text = (prefix / f"share/man/man3/{name}.3").read_text()
        assert re.search(rf"^\.SS\s.*\b{name}\b", text, re.M), name
    assert "--page-flip" in sh(f"man -l {prefix}/share/man/man1/scanout.1", MANWIDTH="120")


@pytest.mark.parametrize("line, words", [
    ("s", "show splash"), ("show --fa", "--fade"), ("show --fit co", "contain cover"),
    ("ctl p", "progress ping previous pause power"), ("draw --shu", ""), ("show --list F", ""),
    ("help te", "terminal testcard"), ("show --thr", "--threads"), ("ctl power o", "off on"),
    ("draw --device w", "window"), ("plymouth ask-q", "ask-question")])
def test_completion(prefix, line, words):
    assert sh(f". {prefix}/share/bash-completion/completions/scanout; COMP_WORDS=(scanout {line}); "
              f"COMP_CWORD={len(line.split())}; "
              f"_scanout {prefix}/bin/scanout ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; "
              "echo ${COMPREPLY[*]}") == words + "\n"


def test_the_units_are_sound(prefix):
    for unit in UNITS:
        path = f"{prefix}/lib/systemd/system/scanout-{unit}.service"
        assert sh(f"systemd-analyze verify --man=no {path} 2>&1") == ""
        sh(f"systemd-analyze security --offline=yes --threshold=40 {path}")


def test_the_packages_are_clean_and_the_command_in_them_runs():
    sh(f"lintian --fail-on error,warning {BUILD}/deb/*.deb")
    sh(f"dpkg -x {BUILD}/deb/scanout_*.deb .; usr/bin/scanout testcard -o card.png")
    assert pixels("card.png")[0, 0].tolist() == [255, 0, 0]


def test_an_install_finds_its_own_converters(prefix):
    Path("a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9">'
                             '<rect width="16" height="9" fill="red"/></svg>')
    assert f"{prefix}/libexec/scanout".encode() in (prefix / "bin/scanout").read_bytes()
    sh(f"{prefix}/bin/scanout show a.svg -o a.png")
    assert (pixels("a.png") == (255, 0, 0)).all()


def test_an_install_finds_its_own_window_and_packages_it_apart(prefix):
    assert str(BUILD / "window").encode() not in (prefix / "bin/scanout").read_bytes()
    assert "there is no desktop" in sh(f"! {prefix}/bin/scanout testcard --device window 2>&1")
    for package in (BUILD / "deb").glob("*.deb"):
        is_window = package.name.startswith("scanout-window_")
        assert ("/window-1" in sh(f"dpkg -c {package}")) == is_window
        assert bool(re.search("sdl|scanout-window", sh(f"dpkg -f {package} Depends Recommends"))) \
            == (is_window or package.name.startswith("scanout-window-dbgsym"))


def test_an_installed_theme_has_its_pictures(prefix):
    for theme in "logo", "ring", "throbber":
        assert sh(f"cd {prefix}; bin/scanout draw share/scanout/{theme}.scene --check 2>&1") == ""


def test_the_smallest_command():
    sh(f"strip -o scanout {BUILD}/smallest/scanout")
    assert Path("scanout").stat().st_size <= 600 << 10
    assert sorted(re.findall(r"NEEDED.*\[(\w+)", sh("readelf -d scanout"))) == \
        ["libc", "libdrm", "libm"]
    sh("./scanout testcard -o card.ppm; ./scanout splash --set message=hi -o splash.ppm")
    assert pixels("card.ppm")[0, 0].tolist() == [255, 0, 0]
    assert "WITH_JPEG=1" in sh("! ./scanout testcard -o card.jpg 2>&1")
    Image.new("RGB", (8, 8)).save("a.jpg")
    assert "WITH_JPEG=1" in sh("! ./scanout show a.jpg -o a.ppm 2>&1")
