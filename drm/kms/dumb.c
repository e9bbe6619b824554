// SPDX-License-Identifier: MIT
/* Dumb buffers: scanout memory that the CPU can map. */
#include <errno.h>
#include <sys/mman.h>

#include "drm/kms/card.h"
#include "drm/layout.h"

void *dumb_map(int fd, uint32_t handle, size_t size, int protection)
{
	struct drm_mode_map_dumb request = { .handle = handle };

	if (drmIoctl(fd, DRM_IOCTL_MODE_MAP_DUMB, &request) < 0)
		return MAP_FAILED;
	return mmap(NULL, size, protection, MAP_SHARED, fd, (off_t)request.offset);
}

static void free_handles(int fd, const struct buffer *buffer)
{
	if (buffer->framebuffer)
		drmModeRmFB(fd, buffer->framebuffer);
	if (buffer->handle)
		drmIoctl(fd, DRM_IOCTL_MODE_DESTROY_DUMB,
			 &(struct drm_mode_destroy_dumb){ .handle = buffer->handle });
}

/* Returns 0 or a negative errno. The kernel hands out its memory cleared. */
static int allocate(int fd, const struct output_shape *shape, struct buffer *buffer)
{
	struct drm_mode_create_dumb dumb = {
		.width = (uint32_t)shape->width,
		.height = (uint32_t)shape->height,
		.bpp = 8 * (uint32_t)format_bytes(shape->format),
	};
	void *pixels;
	int result;

	if (drmIoctl(fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) < 0)
		return -errno;
	buffer->handle = dumb.handle;
	result = drmModeAddFB2(fd, (uint32_t)shape->width, (uint32_t)shape->height,
			       format_to_fourcc(shape->format), (uint32_t[4]){ dumb.handle },
			       (uint32_t[4]){ dumb.pitch }, (uint32_t[4]){ 0 },
			       &buffer->framebuffer, 0);
	if (result)
		return result;
	pixels = dumb_map(fd, dumb.handle, (size_t)dumb.size, PROT_READ | PROT_WRITE);
	if (pixels == MAP_FAILED)
		return -errno;
	buffer->canvas =
		canvas_over(pixels, (struct scanout_rect){ 0, 0, shape->width, shape->height },
			    (ptrdiff_t)dumb.pitch, shape->format);
	buffer->mapped = (size_t)dumb.size;
	return 0;
}

bool dumb_create(struct scanout_output *output, struct buffer *buffer, struct scanout_error *error)
{
	struct card *card = card_of(output->device);
	struct buffer created = { 0 };
	int result = allocate(card->node.fd, &output->shape, &created);

	if (result) {
		free_handles(card->node.fd, &created);
		return card_fail(card, -result, error, "make a buffer of %dx%d for %s",
				 output->shape.width, output->shape.height, output->name);
	}
	*buffer = created;
	return true;
}

void dumb_destroy(struct device *device, struct buffer *buffer)
{
	munmap(buffer->canvas.pixels, buffer->mapped);
	free_handles(card_of(device)->node.fd, buffer);
}

int dumb_flush(struct card *card, const struct buffer *buffer, const struct damage *damage)
{
	drmModeClip clips[MAX_DAMAGE];
	uint32_t count = damage ? (uint32_t)damage->count : 0;
	int result;

	if (card->scans_buffers || (damage && !count))
		return 0;
	for (uint32_t i = 0; i < count; i++) {
		struct scanout_rect rect = damage->rects[i];

		if (card->flushes_whole_rows)
			rect = (struct scanout_rect){ 0, rect.y, buffer->canvas.bounds.width,
						      rect.height };
		clips[i] = (drmModeClip){ (uint16_t)rect.x, (uint16_t)rect.y,
					  (uint16_t)rect_right(rect), (uint16_t)rect_bottom(rect) };
	}
	result = drmModeDirtyFB(card->node.fd, buffer->framebuffer, count ? clips : NULL, count);
	card->scans_buffers = result == -ENOSYS;
	return card->scans_buffers ? 0 : result;
}
