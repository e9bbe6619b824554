# SPDX-License-Identifier: MIT
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from command import ROOT, SCANOUT, refusal, run, start


VERBS = "show draw terminal testcard splash ctl plymouth info grab prerender".split()


def help_of(*verb):
    done = run(*verb, "--help")
    assert done.returncode == 0
    return done.stdout.decode()


def options_in(text):
    return re.findall(r"^  (?:-\w, )?(--[a-z-]+)", text, re.M)


def test_help_fits_one_screen_and_names_every_verb():
    text = help_of()
    assert len(text.splitlines()) < 24 and max(map(len, text.splitlines())) <= 80
    verbs, examples = text.split("Examples:\n")
    assert sorted(re.findall(r"^  (\w+)", verbs, re.M)) == sorted(VERBS)
    assert "scanout help VERB" in verbs and len(examples.splitlines()) == 2


@pytest.mark.parametrize("verb", VERBS)
def test_a_verbs_help_fits_80_columns(verb):
    assert [line for line in help_of(verb).splitlines() if len(line) > 80] == []


@pytest.mark.parametrize("verb", [verb for verb in VERBS if verb != "plymouth"])
def test_a_verbs_help_has_exactly_the_options_that_it_uses(verb):
    # A terminal has no moment to pick, and a splash always waits for a display.
    unused = {"terminal": {"--time"}, "splash": {"--wait"}}.get(verb, set())
    every = {option for other in VERBS for option in options_in(help_of(other))}
    listed = options_in(help_of(verb))
    # getopt reads --list as short for --listen.
    every -= {"--list"} - set(listed)
    # The unknown options keep the verb from running, even if one is taken as a value.
    parsed = {option for option in every
              if f"no option '{option}'" not in run(verb, option, "-Z", "-Z").stderr.decode()}
    assert sorted(listed) == sorted(parsed - unused)


@pytest.mark.parametrize("verb, option", [
    ("show", "--fade"), ("draw", "--check"), ("terminal", "--scene"), ("testcard", "--listen"),
    ("splash", "--end")])
def test_a_verbs_own_options_come_before_the_display_options(verb, option):
    own, shared = map(options_in, help_of(verb).split("\nDisplay options"))
    assert option in own and "--rotate" in shared


def test_completion_offers_no_choices_after_a_switch():
    script = (f". {ROOT}/packaging/completion.bash; COMP_WORDS=(scanout show $1 ''); COMP_CWORD=3; "
              '_scanout "$0" "" $1; echo ${COMPREPLY[*]}')
    for option, words in ("--shuffle", ""), ("--filter", "smooth nearest"):
        offered = subprocess.check_output(["bash", "-c", script, SCANOUT, option], text=True)
        assert offered.strip() == words


def test_version_names_the_cpu_path():
    done = run("--version", env={**os.environ, "SCANOUT_CPU": "portable"})
    assert re.fullmatch(rb"scanout \d+\.\d+\.\d+ \(portable\)\n", done.stdout)


def test_no_verb_lists_them():
    done = run()
    assert done.returncode == 2 and b"show" in done.stderr


@pytest.mark.parametrize("line, cause", [
    ("paint a.png", "'paint' is not a verb"),
    ("show -o x.png", "show needs"),
    ("draw a b -o x.png", "'b' is an argument too many"),
    ("show a -o x.png --nonsense", "no option '--nonsense'"),
    ("show a -o x.png -Z", "no option '-Z'"),
    ("draw a -o x.png --fit cover", "no option '--fit'"),
    ("show a -o x.png --fit", "--fit needs a value"),
    ("show a -o x.png --fit big", "contain|cover"),
    ("show a -o x.png --filter best", "smooth|nearest"),
    ("show a -o x.png --background bleu", "did you mean 'blue'"),
    ("show a -o x.gif", ".png, .jpg or .ppm"),
    ("show a -o x.png --size 0x10", "--size"),
    ("show a -o x.png --size 16385x10", "16384"),
    ("show a -o x.png --size 4294967297x1", "16384"),
    ("show a -o x.png --size 10x10x10", "--size"),
    ("show a -o x.png --duration -1", "seconds"),
    ("show a -o x.png --duration nan", "seconds"),
    ("draw a -o x.png --set name", "NAME=VALUE"),
    ("show a -o x.png --device card", "cannot go with"),
    ("show a --device card --size 8x8", "--size is for"),
])
def test_wrong_usage_exits_2(line, cause):
    assert cause in refusal(*line.split(), status=2)


def test_a_name_cannot_drive_the_terminal():
    for verb in "show", "draw":
        assert "a?[2J?b%s" in refusal(verb, "a\033[2J\nb%s", "-o", "x.png")


def test_duration_ends_a_run():
    began = time.monotonic()
    done = run("draw", "-", "--device", "memory", "--duration", 0.3, stdin=b"background red")
    assert done.returncode == 0 and time.monotonic() - began >= 0.3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_stays_until_a_signal_and_then_exits_cleanly(number):
    Path("a.scene").write_text("background red")
    with start("draw", "a.scene", "--device", "memory",
               preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        status = Path(f"/proc/{process.pid}/status")
        while not int(re.search(r"SigBlk:\s*(\w+)", status.read_text())[1], 16) >> number - 1 & 1:
            assert process.poll() is None
        process.send_signal(number)
        assert process.wait(60) == 0


@pytest.mark.parametrize("verb", VERBS)
def test_help_for_a_verb_ends_with_two_examples(verb):
    done = run("help", verb)
    assert done.returncode == 0 and done.stdout == run(verb, "--help").stdout
    heading, *examples = done.stdout.decode().splitlines()[-3:]
    assert heading == "Examples:"
    for example in examples:
        words = example.split()
        assert verb in words[:2]
        if verb not in ("ctl", "plymouth", "terminal"):
            assert run(*words[1:], "--help").returncode == 0


def test_a_file_for_the_other_verb_is_told_so():
    assert "'scanout draw'" in refusal("show", ROOT / "examples/demo.scene", "-o", "a.png")
    assert "'scanout show'" in refusal("draw", ROOT / "examples/logo.png", "-o", "a.png")
