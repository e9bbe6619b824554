// SPDX-License-Identifier: MIT
/* Dumb buffers, their mappings and their framebuffers. A handle is a slot's position plus one. */
#include <drm_fourcc.h>
#include <sys/mman.h>

#include "tests/unit/drm/fake_kernel.h"

WRAP(mmap64);
WRAP(munmap);

#define PAGE 4096

static struct fake_buffer buffers[32];

#define for_each_buffer(buffer)                                                                 \
	for (struct fake_buffer * (buffer) = buffers; (buffer) < buffers + ARRAY_SIZE(buffers); \
	     (buffer)++)

static size_t size_of(const struct fake_buffer *buffer)
{
	return (size_t)buffer->pitch * buffer->height;
}

static uint32_t handle_of(const struct fake_buffer *buffer)
{
	return (uint32_t)(buffer - buffers) + 1;
}

static struct fake_buffer *find_handle(const struct fake_file *file, uint32_t handle)
{
	REQUIRE(handle >= 1 && handle <= ARRAY_SIZE(buffers) && buffers[handle - 1].holder == file);
	return &buffers[handle - 1];
}

struct fake_buffer *fake_find_framebuffer(uint32_t id)
{
	for_each_buffer(buffer)
		if (id && buffer->framebuffer == id)
			return buffer;
	return NULL;
}

struct fake_buffer *fake_create_buffer(struct fake_card *card, uint32_t width, uint32_t height,
				       uint32_t bytes_per_pixel)
{
	uint32_t row = width * bytes_per_pixel, alignment = card->pitch_alignment;
	struct fake_buffer *buffer = buffers;

	while (buffer->bytes)
		REQUIRE(++buffer < buffers + ARRAY_SIZE(buffers));
	*buffer = (struct fake_buffer){ .card = card,
					.width = width,
					.height = height,
					.pitch = (row + alignment - 1) / alignment * alignment };
	buffer->bytes = fake_allocate(size_of(buffer));
	for (size_t y = 0; y < height; y++)
		memset(buffer->bytes + y * buffer->pitch + row, FAKE_PADDING, buffer->pitch - row);
	return buffer;
}

static void free_if_unused(struct fake_buffer *buffer)
{
	if (buffer->holder || buffer->framebuffer || buffer->mappings)
		return;
	free(buffer->bytes);
	*buffer = (struct fake_buffer){ 0 };
}

static bool has_room(const struct fake_card *card, size_t size)
{
	for_each_buffer(buffer)
		size += buffer->card == card ? size_of(buffer) : 0;
	if (card->driver.pool && size > card->driver.pool)
		return !fake_error(ENOMEM);
	return true;
}

int drmIoctl(int fd, unsigned long request, void *argument)
{
	struct fake_file *file = fake_file(fd);
	struct fake_buffer *buffer;

	if (request == DRM_IOCTL_MODE_CREATE_DUMB) {
		struct drm_mode_create_dumb *dumb = argument;

		if (!fake_enter(fd, "CREATE_DUMB") ||
		    !has_room(file->card, (size_t)dumb->width * dumb->height * dumb->bpp / 8))
			return -1;
		buffer = fake_create_buffer(file->card, dumb->width, dumb->height, dumb->bpp / 8);
		buffer->holder = file;
		dumb->handle = handle_of(buffer);
		dumb->pitch = buffer->pitch;
		dumb->size = size_of(buffer);
	} else if (request == DRM_IOCTL_MODE_MAP_DUMB) {
		struct drm_mode_map_dumb *map = argument;

		if (!fake_enter(fd, "MAP_DUMB"))
			return -1;
		map->offset = handle_of(find_handle(file, map->handle)) * PAGE;
	} else {
		REQUIRE(request == DRM_IOCTL_MODE_DESTROY_DUMB);
		buffer = find_handle(file, ((struct drm_mode_destroy_dumb *)argument)->handle);
		buffer->holder = NULL;
		free_if_unused(buffer);
	}
	return 0;
}

int drmPrimeHandleToFD(int fd, uint32_t handle, uint32_t flags, int *prime_fd)
{
	(void)fd, (void)handle, (void)flags, (void)prime_fd;
	errno = ENOSYS;
	return -1;
}

void *fake_mmap64(void *address, size_t size, int protection, int flags, int fd, off64_t offset)
{
	struct fake_buffer *buffer;

	if (!fake_file(fd))
		return real_mmap64(address, size, protection, flags, fd, offset);
	if (!fake_enter(fd, "mmap"))
		return MAP_FAILED;
	buffer = find_handle(fake_file(fd), (uint32_t)(offset / PAGE));
	REQUIRE(size == size_of(buffer));
	buffer->mappings++;
	return buffer->bytes;
}

int fake_munmap(void *address, size_t size)
{
	for_each_buffer(buffer) {
		if (buffer->bytes == address) {
			buffer->mappings -= size == size_of(buffer);
			free_if_unused(buffer);
			return 0;
		}
	}
	return real_munmap(address, size);
}

void fake_add_framebuffer(struct fake_buffer *buffer, uint32_t format)
{
	buffer->format = format;
	buffer->framebuffer = fake_free_id();
}

int drmModeAddFB2(int fd, uint32_t width, uint32_t height, uint32_t pixel_format,
		  const uint32_t bo_handles[4], const uint32_t pitches[4],
		  const uint32_t offsets[4], uint32_t *buf_id, uint32_t flags)
{
	struct fake_file *file = fake_enter(fd, __func__);
	struct fake_buffer *buffer;

	if (!file)
		return -errno;
	buffer = find_handle(file, bo_handles[0]);
	if (width != buffer->width || height != buffer->height || pitches[0] != buffer->pitch ||
	    offsets[0] || flags)
		return fake_error(EINVAL);
	fake_add_framebuffer(buffer, pixel_format);
	buffer->creator = file;
	*buf_id = buffer->framebuffer;
	return 0;
}

static void remove_framebuffer(struct fake_buffer *buffer)
{
	struct fake_card *card = buffer->card;

	for (int i = 0; i < card->crtc_count; i++) {
		if (card->state.pipes[i].framebuffer == buffer->framebuffer) {
			card->state.pipes[i].framebuffer = card->state.pipes[i].plane_crtc = 0;
			if (!card->driver.can_disable_primary)
				fake_disable(&card->state, i);
			card->blackouts++;
		}
	}
	buffer->framebuffer = 0;
	buffer->creator = NULL;
}

int drmModeRmFB(int fd, uint32_t bufferId)
{
	struct fake_buffer *buffer = fake_find_framebuffer(bufferId);

	REQUIRE(buffer && buffer->creator == fake_file(fd));
	remove_framebuffer(buffer);
	free_if_unused(buffer);
	return 0;
}

/* Returns no handle, and never fails by chance, since it is asked about every ID in turn. */
drmModeFBPtr drmModeGetFB(int fd, uint32_t bufferId)
{
	const struct fake_buffer *buffer = fake_find_framebuffer(bufferId);
	drmModeFB *frame = buffer && buffer->card == fake_file(fd)->card
				   ? fake_allocate(sizeof(*frame))
				   : NULL;

	errno = ENOENT;
	if (frame)
		frame->bpp = buffer->format == DRM_FORMAT_RGB565 ? 16 : 32;
	return frame;
}

void drmModeFreeFB(drmModeFBPtr ptr)
{
	free(ptr);
}

uint32_t fake_free_id(void)
{
	uint32_t id = FIRST_FRAMEBUFFER;

	while (fake_find_framebuffer(id))
		id++;
	return id;
}

drmModeFB2Ptr drmModeGetFB2(int fd, uint32_t bufferId)
{
	struct fake_buffer *buffer = fake_find_framebuffer(bufferId);
	drmModeFB2 *frame;

	if (!fake_enter(fd, __func__))
		return NULL;
	REQUIRE(buffer && !buffer->creator);
	buffer->holder = fake_file(fd);
	frame = fake_allocate(sizeof(*frame));
	*frame = (drmModeFB2){ .width = buffer->width,
			       .height = buffer->height,
			       .pixel_format = buffer->format,
			       .modifier = buffer->modifier,
			       .flags = DRM_MODE_FB_MODIFIERS,
			       .handles = { handle_of(buffer) },
			       .pitches = { buffer->pitch } };
	return frame;
}

void drmModeFreeFB2(drmModeFB2Ptr ptr)
{
	free(ptr);
}

int fake_close_buffers(const struct fake_file *file)
{
	int left = 0;

	for_each_buffer(buffer) {
		if (buffer->creator == file)
			remove_framebuffer(buffer);
		else if (buffer->holder != file)
			continue;
		/* A handle to another program's frame is meant to last until now. */
		left += !buffer->framebuffer;
		buffer->holder = NULL;
		free_if_unused(buffer);
	}
	return left;
}

int fake_free_buffers(void)
{
	int mapped = 0;

	for_each_buffer(buffer) {
		mapped += buffer->mappings;
		free(buffer->bytes);
		*buffer = (struct fake_buffer){ 0 };
	}
	return mapped;
}
