// SPDX-License-Identifier: MIT
/*
 * Usage: litter CARD [overlay] [cursor] [gamma]
 * An untidy master. It lights the first output, adds those, gives up the card, and stays alive so
 * that the kernel keeps its buffers, as a compositor on another terminal does.
 */
#include <drm_fourcc.h>
#include <err.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define SIDE	   64
#define GAMMA_SIZE 256

struct buffer {
	uint32_t handle, id;
};

static int card;

static void check(bool succeeded, const char *what)
{
	if (!succeeded)
		err(1, "%s", what);
}

static struct buffer make_white_buffer(uint32_t width, uint32_t height)
{
	uint32_t handles[4] = { 0 }, pitches[4] = { 0 }, offsets[4] = { 0 }, id;
	uint64_t size = 0, offset = 0;
	void *pixels;

	check(!drmModeCreateDumbBuffer(card, width, height, 32, 0, handles, pitches, &size) &&
		      !drmModeMapDumbBuffer(card, handles[0], &offset),
	      "a buffer");
	pixels = mmap(NULL, size, PROT_WRITE, MAP_SHARED, card, (off_t)offset);
	check(pixels != MAP_FAILED, "mmap");
	memset(pixels, 0xff, size);
	check(!drmModeAddFB2(card, width, height, DRM_FORMAT_XRGB8888, handles, pitches, offsets,
			     &id, 0),
	      "a framebuffer");
	return (struct buffer){ handles[0], id };
}

static uint32_t light_first_output(void)
{
	drmModeRes *parts = drmModeGetResources(card);
	drmModeConnector *connector;
	drmModeModeInfo *mode;

	check(parts, "the card");
	connector = drmModeGetConnector(card, parts->connectors[0]);
	check(connector && connector->count_modes, "the connector");
	mode = connector->modes;
	for (int i = 0; i < connector->count_modes; i++)
		if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
			mode = &connector->modes[i];
	check(!drmModeSetCrtc(card, parts->crtcs[0],
			      make_white_buffer(mode->hdisplay, mode->vdisplay).id, 0, 0,
			      parts->connectors, 1, mode),
	      "the mode");
	return parts->crtcs[0];
}

/* The kernel lists only overlays to a client that has not asked for the other planes. */
static void add_overlay(uint32_t crtc)
{
	drmModePlaneRes *overlays = drmModeGetPlaneResources(card);

	check(overlays && overlays->count_planes &&
		      !drmModeSetPlane(card, overlays->planes[0], crtc,
				       make_white_buffer(SIDE, SIDE).id, 0, 200, 200, SIDE, SIDE, 0,
				       0, SIDE << 16, SIDE << 16),
	      "the overlay");
}

static void add_cursor(uint32_t crtc)
{
	check(!drmModeSetCursor(card, crtc, make_white_buffer(SIDE, SIDE).handle, SIDE, SIDE) &&
		      !drmModeMoveCursor(card, crtc, 400, 300),
	      "the cursor");
}

static void add_night_light(uint32_t crtc)
{
	uint16_t full[GAMMA_SIZE], half[GAMMA_SIZE];

	for (int i = 0; i < GAMMA_SIZE; i++) {
		full[i] = (uint16_t)(i * 257);
		half[i] = full[i] / 2;
	}
	check(!drmModeCrtcSetGamma(card, crtc, GAMMA_SIZE, full, full, half), "the gamma table");
}

int main(int argc, char **argv)
{
	uint32_t crtc;

	check(argc > 1 && (card = open(argv[1], O_RDWR)) >= 0, "the card");
	crtc = light_first_output();
	for (int i = 2; i < argc; i++) {
		if (!strcmp(argv[i], "overlay"))
			add_overlay(crtc);
		else if (!strcmp(argv[i], "cursor"))
			add_cursor(crtc);
		else if (!strcmp(argv[i], "gamma"))
			add_night_light(crtc);
	}
	check(!drmDropMaster(card), "giving up the card");
	fputs("ready\n", stderr);
	pause();
	return 0;
}
