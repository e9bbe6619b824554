// SPDX-License-Identifier: MIT
/* Opens the SDL window, and paints the shared frame in it through a texture. */
#include "drm/window/program/panel.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/display.h>

/* A panel whose longer side is under the first is enlarged until it reaches the second. */
#define TINY_SIDE	 320
#define COMFORTABLE_SIDE 640

static void fit_desktop(struct panel *panel)
{
	SDL_Rect desktop = { 0, 0, 1280, 720 };
	int side = SDL_max(panel->width, panel->height);

	SDL_GetDisplayUsableBounds(0, &desktop);
	if (!side) {
		panel->scale = SDL_max(panel->scale, 1);
		panel->width = SDL_max(desktop.w * 3 / 4 / panel->scale, 1);
		panel->height = SDL_max(desktop.h * 3 / 4 / panel->scale, 1);
	} else if (!panel->scale) {
		int wanted = side < TINY_SIDE ? (COMFORTABLE_SIDE + side - 1) / side : 1;
		int most = SDL_min(desktop.w / panel->width, desktop.h / panel->height);

		panel->scale = SDL_max(SDL_min(wanted, most), 1);
	}
}

static void set_title(const struct panel *panel)
{
	char title[160], enlarged[32] = "";

	if (panel->scale > 1)
		snprintf(enlarged, sizeof(enlarged), ", enlarged %d times", panel->scale);
	snprintf(title, sizeof(title), "%.100s (%dx%d%s)", panel->title, panel->width,
		 panel->height, enlarged);
	SDL_SetWindowTitle(panel->window, title);
}

static void end_trial(int signal)
{
	_exit(signal);
}

/* SDL before 2.30 crashes on a Wayland compositor that has no seat, so a child goes first. */
static bool can_start_on_wayland(void)
{
	SDL_version version;
	int status = 0;
	pid_t child;

	SDL_GetVersion(&version);
	if (version.minor >= 30)
		return true;
	signal(SIGCHLD, SIG_DFL);
	child = fork();
	if (!child) {
		signal(SIGSEGV, end_trial);
		SDL_Init(SDL_INIT_VIDEO);
		_exit(0);
	}
	if (child > 0 && waitpid(child, &status, 0) == child && status)
		SDL_SetError("a compositor with no seat for input needs SDL 2.30 or Xwayland");
	return !status;
}

bool panel_open(struct panel *panel, const char *driver)
{
	/* X takes plain pixels, which spares loading a GPU's driver. On Wayland, SDL needs one. */
	bool is_plain = !strcmp(driver, "x11");

	SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, is_plain ? "0" : "1");
	SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver, SDL_HINT_OVERRIDE);
	if ((!is_plain && !can_start_on_wayland()) || SDL_Init(SDL_INIT_VIDEO))
		return false;
	fit_desktop(panel);
	panel->window = SDL_CreateWindow(
		panel->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
		panel->width * panel->scale, panel->height * panel->scale,
		SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
	if (!panel->window)
		return false;
	panel->renderer =
		SDL_CreateRenderer(panel->window, -1, is_plain ? SDL_RENDERER_SOFTWARE : 0);
	set_title(panel);
	return panel->renderer;
}

void panel_close(struct panel *panel)
{
	if (panel->renderer)
		SDL_DestroyRenderer(panel->renderer);
	if (panel->window)
		SDL_DestroyWindow(panel->window);
	if (panel->frame)
		munmap(panel->frame, panel->frame_bytes);
	SDL_Quit();
}

bool panel_follow_window(struct panel *panel)
{
	int width, height;

	SDL_GetWindowSize(panel->window, &width, &height);
	width = SDL_clamp(width / panel->scale, 1, SCANOUT_MAX_DISPLAY_SIDE);
	height = SDL_clamp(height / panel->scale, 1, SCANOUT_MAX_DISPLAY_SIDE);
	if (width == panel->width && height == panel->height)
		return false;
	panel->width = width;
	panel->height = height;
	set_title(panel);
	return true;
}

static bool map_frame(struct panel *panel, size_t bytes)
{
	void *mapping;

	if (bytes <= panel->frame_bytes)
		return true;
	mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, WINDOW_FRAME_FD, 0);
	if (mapping == MAP_FAILED) {
		SDL_SetError("cannot map the frame: %s", strerror(errno));
		return false;
	}
	if (panel->frame)
		munmap(panel->frame, panel->frame_bytes);
	panel->frame = mapping;
	panel->frame_bytes = bytes;
	return true;
}

static bool replace_texture(struct panel *panel, uint32_t size)
{
	if (panel->texture)
		SDL_DestroyTexture(panel->texture);
	panel->texture =
		SDL_CreateTexture(panel->renderer, SDL_PIXELFORMAT_XRGB8888,
				  SDL_TEXTUREACCESS_STREAMING, pair_first(size), pair_second(size));
	panel->texture_size = size;
	return panel->texture && !SDL_SetTextureScaleMode(panel->texture, SDL_ScaleModeNearest);
}

/* The rows are claimed before they are read, so that a change meanwhile is announced again. */
static bool update_texture(struct panel *panel)
{
	uint32_t dirty = atomic_exchange(&panel->frame->dirty, 0);
	uint32_t size = atomic_load(&panel->frame->size);
	int width = pair_first(size), height = pair_second(size);
	int top = pair_first(dirty), bottom = SDL_min(pair_second(dirty), height);

	if (!map_frame(panel, window_frame_bytes(width, height)))
		return false;
	if (size != panel->texture_size) {
		if (!replace_texture(panel, size))
			return false;
		top = 0;
		bottom = height;
	}
	return top >= bottom ||
	       !SDL_UpdateTexture(panel->texture, &(SDL_Rect){ 0, top, width, bottom - top },
				  panel->frame->pixels + (size_t)top * (size_t)width,
				  width * (int)sizeof(uint32_t));
}

/* On a dense screen, each of the desktop's units is several pixels. */
static SDL_Rect place_of_frame(const struct panel *panel)
{
	int units, pixels, unused;
	double scale;

	SDL_GetWindowSize(panel->window, &units, &unused);
	SDL_GetRendererOutputSize(panel->renderer, &pixels, &unused);
	scale = (double)panel->scale * pixels / units;
	return (SDL_Rect){ 0, 0, (int)(pair_first(panel->texture_size) * scale + 0.5),
			   (int)(pair_second(panel->texture_size) * scale + 0.5) };
}

bool panel_paint(struct panel *panel)
{
	bool is_first = !panel->texture;
	SDL_Rect place;

	if (!map_frame(panel, window_frame_bytes(0, 0)) || !update_texture(panel))
		return false;
	if (is_first)
		SDL_ShowWindow(panel->window);
	place = place_of_frame(panel);
	SDL_SetRenderDrawColor(panel->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
	SDL_RenderClear(panel->renderer);
	SDL_RenderCopy(panel->renderer, panel->texture, NULL, &place);
	SDL_RenderPresent(panel->renderer);
	return true;
}
