// SPDX-License-Identifier: MIT
/* A /dev that holds the simulated cards and nothing else, DRM master, and the uevent socket. */
#include <fcntl.h>
#include <glob.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "tests/unit/drm/fake_kernel.h"

WRAP(open64);
WRAP(close);
WRAP(stat64);
WRAP(glob64);
WRAP(globfree64);
WRAP(socket);

/* Declared by hand, as the C library's take a union of every kind of address. */
int fake_bind(int fd, const void *address, socklen_t size) __asm__("__wrap_bind");
ssize_t fake_recvfrom(int fd, void *message, size_t size, int flags, void *sender,
		      socklen_t *sender_size) __asm__("__wrap_recvfrom");

static char paths[FAKE_CARDS][16] = { "/dev/dri/card0", "/dev/dri/card1", "/dev/dri/card2",
				      "/dev/dri/card3" };
static struct fake_file files[2 * FAKE_CARDS];
static int uevent_socket = -1;

int fake_error(int cause)
{
	errno = cause;
	return -cause;
}

int fake_open_eventfd(void)
{
	int fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);

	REQUIRE(fd >= 0);
	fake.descriptors++;
	return fd;
}

void fake_set_readable(int fd, bool readable)
{
	eventfd_t count;

	if (readable)
		eventfd_write(fd, 1);
	else
		eventfd_read(fd, &count);
}

struct fake_file *fake_file(int fd)
{
	for (size_t i = 0; i < ARRAY_SIZE(files); i++)
		if (files[i].card && files[i].fd == fd)
			return &files[i];
	return NULL;
}

struct fake_file *fake_enter(int fd, const char *call)
{
	struct fake_file *file = fake_file(fd);

	REQUIRE(file);
	if (file->card->present && !file->card->is_orphan)
		return fake_fails(call, EIO) ? NULL : file;
	errno = ENODEV;
	return NULL;
}

static struct fake_card *find_card(const char *path)
{
	for (int i = 0; i < FAKE_CARDS; i++)
		if (fake.cards[i].present && !strcmp(path, paths[i]))
			return &fake.cards[i];
	errno = ENOENT;
	return NULL;
}

static int open_text(const char *text)
{
	int fd = memfd_create("text", MFD_CLOEXEC);

	REQUIRE(pwrite(fd, text, strlen(text), 0) >= 0);
	fake.descriptors++;
	return fd;
}

int fake_open64(const char *path, int flags, ...)
{
	struct fake_card *card = find_card(path);
	struct fake_file *file = files;

	if (fake.command_line && !strcmp(path, "/proc/cmdline"))
		return open_text(fake.command_line);
	if (card && card->is_orphan)
		errno = ENODEV;
	if (!card || card->is_orphan || fake_fails("open", EMFILE))
		return -1;
	while (file->card)
		REQUIRE(++file < files + ARRAY_SIZE(files));
	REQUIRE(flags & O_CLOEXEC);
	*file = (struct fake_file){ .card = card, .fd = fake_open_eventfd() };
	if (!card->master && !card->owned)
		card->master = file;
	return file->fd;
}

int fake_close(int fd)
{
	struct fake_file *file = fake_file(fd);

	if (file) {
		int left = fake_close_buffers(file) + file->blobs;

		fake.abandoned += file->card->present ? left : 0;
		if (file->card->master == file)
			file->card->master = NULL;
		for (int i = 0; i < FAKE_CRTCS; i++)
			if (file->card->flips[i].file == file)
				file->card->flips[i].file = NULL;
		file->card = NULL;
	}
	if (fd == uevent_socket)
		uevent_socket = -1;
	fake_forget_timer(fd);
	fake.descriptors--;
	return real_close(fd);
}

int fake_stat64(const char *path, struct stat64 *status)
{
	*status = (struct stat64){ .st_mode = S_IFCHR, .st_rdev = makedev(226, 0) };
	return find_card(path) && !fake_fails("stat", EIO) ? 0 : -1;
}

int fake_glob64(const char *pattern, int flags, int (*on_error)(const char *, int), glob64_t *found)
{
	(void)flags, (void)on_error;
	if (fake_fails("glob", ENOMEM))
		return GLOB_NOSPACE;
	found->gl_pathv = fake_allocate(FAKE_CARDS * sizeof(char *));
	for (int i = 0; i < FAKE_CARDS; i++)
		if (fake.cards[i].present && strstr(pattern, "/dev/dri/card"))
			found->gl_pathv[found->gl_pathc++] = paths[i];
	return found->gl_pathc ? 0 : GLOB_NOMATCH;
}

void fake_globfree64(glob64_t *found)
{
	free(found->gl_pathv);
}

int drmSetMaster(int fd)
{
	struct fake_file *file = fake_enter(fd, __func__);

	if (!file)
		return -1;
	if (file->card->owned || (file->card->master && file->card->master != file)) {
		errno = EBUSY;
		return -1;
	}
	file->card->master = file;
	return 0;
}

int drmIsMaster(int fd)
{
	return fake_file(fd)->card->master == fake_file(fd);
}

int drmDropMaster(int fd)
{
	if (!drmIsMaster(fd)) {
		errno = EINVAL;
		return -1;
	}
	fake_file(fd)->card->master = NULL;
	return 0;
}

int fake_socket(int domain, int type, int protocol)
{
	(void)type, (void)protocol;
	REQUIRE(domain == AF_NETLINK);
	if (fake_fails("socket", EMFILE))
		return -1;
	return uevent_socket = fake_open_eventfd();
}

int fake_bind(int fd, const void *address, socklen_t size)
{
	(void)fd, (void)address, (void)size;
	return fake_fails("bind", EPERM) ? -1 : 0;
}

void fake_uevent(void)
{
	if (uevent_socket >= 0)
		fake_set_readable(uevent_socket, true);
}

ssize_t fake_recvfrom(int fd, void *message, size_t size, int flags, void *sender,
		      socklen_t *sender_size)
{
	static const char uevent[] = "change@/drm/card\0ACTION=change\0SUBSYSTEM=drm\0HOTPLUG=1";
	eventfd_t count;

	(void)flags;
	if (eventfd_read(fd, &count) < 0)
		return -1;
	memset(sender, 0, *sender_size);
	memcpy(message, uevent, MIN(size, sizeof(uevent)));
	return sizeof(uevent);
}
