// SPDX-License-Identifier: MIT
/*
 * Reads a picture's file and header on a worker thread, and records when the file last responded.
 */
#include "cli/sources/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/endings.h"
#include "base/path.h"
#include "cli/common/report.h"

/* A little longer than a picture that merely ends in black takes to count as settled. */
#define SETTLING_SECONDS 3.5
/* No more than this of a file is read ahead. */
#define MAX_READ_AHEAD (64 << 20)

static void note_answer(struct probe *probe)
{
	probe->answered = (uint32_t)((clock_now() - probe->began) / MILLISECOND);
}

/* Reads ahead, so that a server hangs here, where that cannot be mistaken for a slow decoder. */
static void read_through(struct probe *probe)
{
	int fd = open(probe->path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	size_t most = is_named_as_picture(probe->path) ? MAX_READ_AHEAD : 1;
	char bytes[1 << 16];
	ssize_t got;

	for (size_t done = 0; fd >= 0 && done < most && (got = read(fd, bytes, sizeof(bytes))) > 0;
	     done += (size_t)got)
		note_answer(probe);
	if (fd >= 0)
		close(fd);
}

static bool await_settling(struct probe *probe)
{
	int64_t deadline = clock_after(SETTLING_SECONDS);

	while (stamp_is_unsettled(&probe->stamp, probe->path, probe->is_wary)) {
		if (clock_now() >= deadline)
			return fail(&probe->error, SCANOUT_ERROR_BUSY,
				    "%s: it is still being written", probe->path);
		clock_sleep_until(clock_after(0.1));
		stamp_take(&probe->stamp, probe->path);
	}
	return true;
}

static bool inspect_file(struct probe *probe)
{
	struct picture *picture = &probe->picture;
	mode_t type = stamp_take(&probe->stamp, probe->path);
	char folder[PATH_MAX];
	struct stat status;

	if (!type) {
		error_set_errno(&probe->error, errno, "cannot open it");
		return fail_in(&probe->error, probe->path);
	}
	note_answer(probe);
	if (type == S_IFREG)
		read_through(probe);
	snprintf(folder, sizeof(folder), "%.*s.", (int)(base_name(probe->path) - probe->path),
		 probe->path);
	if (!realpath(folder, picture->folder))
		*picture->folder = '\0';
	if (!stat(probe->path, &status))
		picture_set_date(picture, status.st_mtime);
	probe->is_waiting_for_file = false;
	return check_is_not_output(probe->path, probe->output, &probe->error);
}

static struct scanout_image *open_file(struct probe *probe)
{
	struct scanout_image *image =
		inspect_file(probe) ? scanout_image_open(probe->path, &probe->error) : NULL;
	struct stamp before = probe->stamp;

	/* A file that is not a picture may always end in zeros, so do not wait for it. */
	if (!image && (!probe->stamp.inode || !is_named_as_picture(probe->path)))
		return NULL;
	if (await_settling(probe) && stamp_equal(&before, &probe->stamp))
		return image;
	scanout_image_close(image);
	return probe->error.code == SCANOUT_ERROR_BUSY
		       ? NULL
		       : scanout_image_open(probe->path, &probe->error);
}

void probe_run(struct probe *probe)
{
	struct picture *picture = &probe->picture;
	const struct contents *contents = &picture->contents;
	struct scanout_image *image;

	picture_set_date(picture, time(NULL));
	image = contents->bytes ? scanout_image_open_memory(contents->bytes, contents->size,
							    probe->path, &probe->error)
				: open_file(probe);
	if (!image)
		return;
	probe->error.code = SCANOUT_OK;
	picture->width = scanout_image_width(image);
	picture->height = scanout_image_height(image);
	if (scanout_image_date(image))
		snprintf(picture->date, sizeof(picture->date), "%s", scanout_image_date(image));
	scanout_image_close(image);
}

static void run_task(struct task *task)
{
	probe_run(CONTAINER_OF(task, struct probe, task));
}

static void discard(struct task *task)
{
	struct probe *probe = CONTAINER_OF(task, struct probe, task);

	free(probe->picture.contents.bytes);
	free(probe);
}

struct probe *probe_create(const char *path, const struct contents *contents,
			   struct scanout_error *error)
{
	struct probe *probe = allocate(sizeof(*probe) + strlen(path) + 1, error);
	char *bytes = probe && contents->bytes ? allocate(contents->size + 1, error) : NULL;

	if (!probe || (contents->bytes && !bytes)) {
		free(probe);
		return NULL;
	}
	if (bytes)
		probe->picture.contents =
			(struct contents){ memcpy(bytes, contents->bytes, contents->size),
					   contents->size };
	probe->picture.path = memcpy(probe->path, path, strlen(path));
	probe->task = (struct task){ run_task, .discard = discard, .path = probe->path };
	probe->began = clock_now();
	probe->is_waiting_for_file = !bytes;
	return probe;
}

void probe_destroy(struct probe *probe)
{
	if (probe)
		task_abandon(&probe->task);
}

int64_t probe_silent_since(const struct probe *probe)
{
	return probe->task.is_busy && probe->is_waiting_for_file
		       ? probe->began + probe->answered * MILLISECOND
		       : NEVER;
}
