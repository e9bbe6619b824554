// SPDX-License-Identifier: MIT
/*
 * Telling the kernel's console from a successor. No call names the console's framebuffer, but it
 * is there already while we are master, and a successor's is made later.
 */
#include "drm/kms/card.h"

/* The kernel hands out the lowest free ID, so none in use is far above that. */
#define ID_MARGIN 64

static bool exists(const struct card *card, uint32_t id)
{
	drmModeFB *framebuffer = drmModeGetFB(card->node.fd, id);

	if (!framebuffer)
		return errno != ENOENT;
	if (framebuffer->handle)
		drmCloseBufferHandle(card->node.fd, framebuffer->handle);
	drmModeFreeFB(framebuffer);
	return true;
}

static bool is_ours(const struct card *card, uint32_t id)
{
	for_each_output(output, card->device.display)
		if (output->device == &card->device &&
		    (id == output->buffers[0].framebuffer || id == output->buffers[1].framebuffer ||
		     id == output->retired.framebuffer))
			return true;
	return false;
}

/* An ID that has been given up may come back as a successor's. */
static void prune_residents(struct card *card)
{
	for (size_t i = card->resident_count; i--;)
		if (is_ours(card, card->residents[i]) || !exists(card, card->residents[i]))
			card->residents[i] = card->residents[--card->resident_count];
}

void residents_find(struct card *card)
{
	uint32_t lowest_free;

	prune_residents(card);
	/* The console's framebuffer may come after the card's uevent, so search until found. */
	if (card->resident_count || drmModeCreatePropertyBlob(card->node.fd, "", 1, &lowest_free))
		return;
	drmModeDestroyPropertyBlob(card->node.fd, lowest_free);
	for (uint32_t id = 1; id < lowest_free + ID_MARGIN && card->resident_count < MAX_RESIDENTS;
	     id++)
		if (!is_ours(card, id) && exists(card, id))
			card->residents[card->resident_count++] = id;
}

enum frame_owner residents_classify(struct card *card, uint32_t framebuffer)
{
	prune_residents(card);
	if (!framebuffer)
		return FRAME_OF_NOBODY;
	for (size_t i = 0; i < card->resident_count; i++)
		if (card->residents[i] == framebuffer)
			return FRAME_OF_CONSOLE;
	return is_ours(card, framebuffer) ? FRAME_OF_OURS : FRAME_OF_ANOTHER;
}
