// SPDX-License-Identifier: MIT
/* Writes a canvas to a descriptor, or atomically replaces a file with it. */
#include "loaders/write.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "loaders/formats.h"

static bool copy_bytes(const struct save *save)
{
	char bytes[BUFSIZ];

	for (size_t size; (size = fread(bytes, 1, sizeof(bytes), save->original));)
		if (!fwrite(bytes, size, 1, save->file))
			return false;
	return !ferror(save->original) ||
	       fail_errno(save->error, errno, "cannot read what it is a copy of");
}

static bool encode(struct save *save)
{
	bool done;

	save->width = save->canvas->bounds.width;
	save->height = save->canvas->bounds.height;
	save->row = scanout_canvas_create(save->width, 1, SCANOUT_FORMAT_XRGB8888, save->error);
	done = save->row && format_find_writer(save->type)(save);
	scanout_canvas_destroy(save->row);
	return done;
}

/* Closes `fd`. If it is negative, reports the errno of the failed open. */
static bool write_and_close(struct save save, int fd)
{
	struct scanout_error *error = save.error;
	char buffer[1 << 15];
	bool done;

	save.file = fd < 0 ? NULL : fdopen(fd, "wb");
	if (!save.file) {
		error_set_errno(error, errno, "cannot write it");
		if (fd >= 0)
			close(fd);
		return false;
	}
	setvbuf(save.file, buffer, _IOFBF, sizeof(buffer));
	done = save.original ? copy_bytes(&save) : encode(&save);
	/* Prefer errno, such as a full disk, to the encoder's message. */
	if (ferror(save.file))
		done = fail_errno(error, errno, "cannot write it");
	if (fclose(save.file) && done)
		done = fail_errno(error, errno, "cannot write it");
	return done;
}

bool scanout_image_write(const struct scanout_canvas *canvas, int fd, enum scanout_image_type type,
			 struct scanout_error *error)
{
	if (!format_find_writer(type))
		return fail(error, SCANOUT_ERROR_INVALID, "%d is not a SCANOUT_IMAGE type", type);
	return write_and_close((struct save){ canvas, type, .error = error },
			       fcntl(fd, F_DUPFD_CLOEXEC, 0));
}

/* A new file is written beside the one that it replaces, because only then is renaming atomic. */
struct new_file {
	int fd;
	char link[32]; /* The /proc path of an O_TMPFILE file, or empty. */
	char name[PATH_MAX + 32];
};

static int folder_length(const char *path)
{
	return (int)(base_name(path) - path);
}

/* An O_TMPFILE file vanishes with the process. It needs /proc, and FAT and NFS lack it. */
static void open_unnamed(struct new_file *file, const char *path)
{
	snprintf(file->name, sizeof(file->name), "%.*s.", folder_length(path), path);
	file->fd = open(file->name, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
	snprintf(file->link, sizeof(file->link), "/proc/self/fd/%d", file->fd);
	if (file->fd >= 0 && !access(file->link, F_OK))
		return;
	if (file->fd >= 0)
		close(file->fd);
	file->fd = -1;
	*file->link = '\0';
}

/* mkstemp() will not do: its mode 0600 could be widened only by reading the umask, which races. */
static bool give_name(struct new_file *file, const char *path, struct scanout_error *error)
{
	for (unsigned attempt = 0;; attempt++) {
		snprintf(file->name, sizeof(file->name), "%.*s.scanout-%d-%u", folder_length(path),
			 path, getpid(), attempt);
		if (!*file->link)
			file->fd = open(file->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
		if (*file->link
			    ? !linkat(AT_FDCWD, file->link, AT_FDCWD, file->name, AT_SYMLINK_FOLLOW)
			    : file->fd >= 0)
			return true;
		if (errno != EEXIST)
			return fail_errno(error, errno, "cannot write it");
	}
}

static bool fill(const struct new_file *file, const struct stat *old, struct save save)
{
	if (old)
		fchmod(file->fd, old->st_mode & 0777);
	/* Without the sync, the new name can reach the disk before the bytes do. */
	return write_and_close(save, fcntl(file->fd, F_DUPFD_CLOEXEC, 0)) &&
	       (!fsync(file->fd) || errno == EINVAL ||
		fail_errno(save.error, errno, "cannot write it"));
}

/* If this fails, a power cut may bring the old file back, which is whole too. */
static void sync_folder(const char *path)
{
	char name[PATH_MAX + 1];
	int folder;

	snprintf(name, sizeof(name), "%.*s.", folder_length(path), path);
	folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder < 0)
		return;
	fsync(folder);
	close(folder);
}

static bool write_and_rename(struct save save, const char *path, const struct stat *old)
{
	struct scanout_error *error = save.error;
	struct new_file file;
	sigset_t all, before;
	bool done;

	open_unnamed(&file, path);
	done = !*file.link || fill(&file, old, save);
	/* Signals wait for as long as the temporary name exists, so that none leaves it behind. */
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	done = done && give_name(&file, path, error);
	if (done) {
		done = (*file.link || fill(&file, old, save)) &&
		       (!rename(file.name, path) || fail_errno(error, errno, "cannot replace it"));
		if (!done)
			unlink(file.name);
	}
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (file.fd >= 0)
		close(file.fd);
	if (done)
		sync_folder(path);
	return done;
}

bool replace_file(struct save save, const char *path)
{
	char resolved[PATH_MAX];
	struct stat old;
	bool exists = !stat(path, &old);

	/* A pipe or a device has nothing to lose, and must not be renamed over. */
	if (exists && !S_ISREG(old.st_mode))
		return write_and_close(save, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY));
	if (realpath(path, resolved))
		path = resolved;
	if (exists && access(path, W_OK))
		return fail_errno(save.error, errno, "cannot write it");
	return write_and_rename(save, path, exists ? &old : NULL);
}

bool scanout_image_save(const struct scanout_canvas *canvas, const char *path,
			struct scanout_error *error)
{
	struct save save = { canvas, .error = error };

	return scanout_image_type_of(path, &save.type, error) &&
	       (replace_file(save, path) || fail_in(error, path));
}
