// SPDX-License-Identifier: MIT
/* What happens to the machine from outside: cards, cables and other programs. */
#include <drm_fourcc.h>
#include <sys/stat.h>

#include "tests/unit/drm/fake_kernel.h"

struct fake fake;

void fake_boot(bool atomic)
{
	struct stat status;

	/* A C library with other names for the wrapped calls would lead to the real devices. */
	REQUIRE(stat("/dev/null", &status) < 0);
	unsetenv("SCANOUT_LEGACY");
	fake_free_buffers();
	fake = (struct fake){ .running = true, .atomic = atomic, .now = 100 * SECOND };
}

int fake_halt(void)
{
	int buffers = fake_free_buffers();

	fake.running = false;
	return buffers + abs(fake.allocations) + abs(fake.descriptors) + fake.abandoned;
}

struct fake_card *fake_add_card(int number, int crtc_count)
{
	fake.cards[number] = (struct fake_card){ .present = true,
						 .crtc_count = crtc_count,
						 .pitch_alignment = 1 };
	fake_uevent();
	return &fake.cards[number];
}

void fake_remove_card(struct fake_card *card)
{
	card->present = false;
	memset(card->flips, 0, sizeof(card->flips));
	fake_uevent();
}

struct fake_connector *fake_add_connector(struct fake_card *card, uint32_t type)
{
	struct fake_connector *connector = &card->connectors[card->connector_count++];

	*connector = (struct fake_connector){ .card = card,
					      .type = type,
					      .possible_crtcs = (1U << card->crtc_count) - 1,
					      .monitor.status = DRM_MODE_DISCONNECTED,
					      .probed.status = DRM_MODE_UNKNOWNCONNECTION };
	return connector;
}

drmModeModeInfo fake_mode(int width, int height, uint32_t type)
{
	return (drmModeModeInfo){ .clock = 2000 * 1100 * 60 / 1000,
				  .hdisplay = (uint16_t)width,
				  .htotal = 2000,
				  .vdisplay = (uint16_t)height,
				  .vtotal = 1100,
				  .type = type };
}

/* The kernel notices a cable by itself, but reads the modes only when a master asks it to. */
void fake_plug(struct fake_connector *connector, int width, int height)
{
	connector->monitor = (struct fake_monitor){
		.status = DRM_MODE_CONNECTED,
		.modes = { fake_mode(width, height, DRM_MODE_TYPE_PREFERRED) },
		.mode_count = 1,
	};
	connector->probed.status = DRM_MODE_CONNECTED;
	fake_uevent();
}

void fake_unplug(struct fake_connector *connector)
{
	connector->monitor = (struct fake_monitor){ .status = DRM_MODE_DISCONNECTED };
	connector->probed.status = DRM_MODE_DISCONNECTED;
	fake_uevent();
}

static int position(const struct fake_connector *connector)
{
	return (int)(connector - connector->card->connectors);
}

/* Negative if it has none. */
static int crtc_of(const struct fake_connector *connector)
{
	return (int)connector->card->state.links[position(connector)].crtc - FIRST_CRTC;
}

void fake_show_again(struct fake_connector *connector, int crtc, const struct fake_buffer *buffer)
{
	struct fake_state next = connector->card->state;

	fake_route(&next, position(connector), crtc, connector->monitor.modes, buffer->framebuffer);
	fake_take_state(connector->card, &next);
}

struct fake_buffer *fake_show_foreign(struct fake_connector *connector, int crtc)
{
	const drmModeModeInfo *mode = connector->monitor.modes;
	struct fake_card *card = connector->card;
	struct fake_buffer *buffer = fake_create_buffer(card, mode->hdisplay, mode->vdisplay, 4);

	fake_add_framebuffer(buffer, DRM_FORMAT_XRGB8888);
	fake_show_again(connector, crtc, buffer);
	return buffer;
}

const struct fake_buffer *fake_screen(const struct fake_connector *connector)
{
	const struct fake_card *card = connector->card;
	int crtc = crtc_of(connector);
	const struct fake_buffer *buffer;

	if (crtc < 0 || card->state.links[position(connector)].bad ||
	    card->state.pipes[crtc].asleep)
		return NULL;
	buffer = fake_find_framebuffer(fake.now < card->flips[crtc].time
					       ? card->flips[crtc].from
					       : card->state.pipes[crtc].framebuffer);
	return buffer && buffer->format == card->scanned_formats[crtc] ? buffer : NULL;
}
