# SPDX-License-Identifier: MIT
"""Usage: show.py SCANOUT    Times what the user of `show` waits for: live frames, and `next`."""
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from photo import make_photo
from PIL import Image
from ping import connect, running

# The display in memory keeps to its refresh rate, so it gets one that is no limit.
FAST = "--mode", "1920x1080@1000", "--listen"
STREAM_SECONDS = 4
WALLPAPER_FRAMES = 200


def ask(client, request):
    client.sendall(request.encode() + b"\n")
    with client.makefile("rb") as reply:
        return reply.read(int(reply.readline().split()[1]))


def report_stream(scanout):
    """Frames are offered as fast as libjpeg-turbo alone decodes them."""
    Image.open("photo.jpg").resize((1280, 720)).save("frame.jpg", quality=85)
    frame = Path("frame.jpg").read_bytes()
    figures = subprocess.check_output("tjbench frame.jpg -bgrx -nowrite -benchtime 2".split(),
                                      text=True)
    alone = float(re.search(r"Frame rate: *([\d.]+)", figures)[1])
    os.mkfifo("camera")
    with running(scanout, "show", "--stream", "camera", *FAST), open("camera", "wb", 0) as camera, \
            connect() as client:
        start = time.monotonic()
        for number in range(int(alone * STREAM_SECONDS)):
            time.sleep(max(start + number / alone - time.monotonic(), 0))
            camera.write(frame)
        rate = json.loads(ask(client, "status"))["frames"]["shown"] / (time.monotonic() - start)
    print(f"A 720p MJPEG stream to 1080p: {rate:.0f} frames a second, which is {rate / alone:.2f} "
          f"of the {alone:.0f} that libjpeg-turbo alone decodes.")


def cpu_for_a_frame(scanout, scene):
    """Each frame is sent when the last has been shown, so that none is dropped."""
    Path("stream.scene").write_text(scene + "\nimage ${picture.path} 50% 50% anchor=center\n")
    frame = Path("frame.jpg").read_bytes()
    with running(scanout, "show", "--stream", "camera", "--scene", "stream.scene", *FAST), \
            open("camera", "wb", 0) as camera, connect() as client:
        def show(count):
            for _ in range(count):
                before = json.loads(ask(client, "status"))["frames"]["shown"]
                camera.write(frame)
                while (status := json.loads(ask(client, "status")))["frames"]["shown"] == before:
                    time.sleep(0.002)
            fields = Path(f"/proc/{status['pid']}/stat").read_text().split()
            return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
        start = show(5)
        return 1000 * (show(WALLPAPER_FRAMES) - start) / WALLPAPER_FRAMES


def report_wallpaper(scanout):
    Image.open("photo.jpg").resize((3840, 2160)).save("wallpaper.jpg", quality=85)
    flat = cpu_for_a_frame(scanout, "background navy")
    papered = cpu_for_a_frame(scanout, "image wallpaper.jpg 0 0 size=100%x100%")
    print(f"That stream over a 4K wallpaper: {papered:.1f} ms of CPU a frame, which is "
          f"{papered / flat:.2f} times the {flat:.1f} ms that it takes over a flat background.")


def report_next(scanout):
    os.mkdir("photos")
    for number in range(4):
        shutil.copy("photo.jpg", f"photos/{number}.jpg")
    with running(scanout, "show", "photos", *FAST), connect() as client:
        for name, pause in ("that was read ahead", 0.3), ("straight after the last", 0):
            times = []
            for _ in range(11):
                time.sleep(pause)
                before, start = json.loads(ask(client, "status")).get("picture"), time.monotonic()
                ask(client, "next")
                while json.loads(ask(client, "status")).get("picture") == before:
                    time.sleep(0.0005)
                times.append(1000 * (time.monotonic() - start))
            print(f"From `next` to a 12-megapixel photo {name}: {statistics.median(times):.1f} ms.")


if __name__ == "__main__":
    command = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        make_photo("photo.jpg")
        report_stream(command)
        report_wallpaper(command)
        report_next(command)
