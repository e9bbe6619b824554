// SPDX-License-Identifier: MIT
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/player/player.h"
#include "cli/report.h"
#include "cli/verbs.h"

#define MAX_STREAM_MIB 256

static const char picture_scene[] =
	"background ${background}\n"
	"image ${picture} 0 0 size=100%x100% fit=${fit} filter=${filter}\n";

/* A picture from a pipe, which can be read only once but may be needed at several sizes. */
struct stream {
	char *bytes;
	size_t size;
};

static bool read_stream(struct stream *stream, int fd, const char *name)
{
	size_t capacity = 0;
	ssize_t got;

	do {
		if (stream->size > MAX_STREAM_MIB << 20)
			return report("%s: over the limit of %d MiB for a pipe; name a file", name,
				      MAX_STREAM_MIB);
		if (stream->size == capacity) {
			char *larger = realloc(stream->bytes, capacity += 1 << 20);

			if (!larger)
				return report("%s: out of memory", name);
			stream->bytes = larger;
		}
		got = read(fd, stream->bytes + stream->size, capacity - stream->size);
		if (got < 0)
			return report("%s: cannot read it: %s", name, strerror(errno));
		stream->size += (size_t)got;
	} while (got);
	return true;
}

static bool read_if_stream(struct stream *stream, const char *path, const char *name)
{
	struct stat status;
	bool done;
	int fd;

	if (!strcmp(path, "-"))
		return isatty(STDIN_FILENO)
			       ? report("%s is a terminal; pipe a picture in, or name a file", name)
			       : read_stream(stream, STDIN_FILENO, name);
	if (stat(path, &status))
		return report("%s: cannot open it: %s", name, strerror(errno));
	if (!S_ISFIFO(status.st_mode))
		return true;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return report("%s: cannot open it: %s", name, strerror(errno));
	done = read_stream(stream, fd, name);
	close(fd);
	return done;
}

static struct scanout_scene *make_scene(const struct options *options, const char *name,
					const struct stream *stream)
{
	const char *variables[][2] = {
		{ "picture", name },
		{ "background", options->background ? options->background : "black" },
		{ "fit", options->fit ? options->fit : "contain" },
		{ "filter", options->filter ? options->filter : "smooth" },
	};
	struct scanout_error error;
	struct scanout_scene *scene = scanout_scene_create(NULL, NULL, &error);
	bool done = scene && (!stream->bytes || scanout_scene_attach(scene, name, stream->bytes,
								     stream->size, &error));

	for (size_t i = 0; done && i < ARRAY_SIZE(variables); i++)
		done = scanout_scene_set(scene, variables[i][0], variables[i][1], &error);
	if (done && scanout_scene_feed(scene, picture_scene, strlen(picture_scene), &error) &&
	    scanout_scene_finish(scene, &error))
		return scene;
	report_error(&error);
	scanout_scene_destroy(scene);
	return NULL;
}

bool run_show(const struct options *options)
{
	const char *path = options->operands[0];
	const char *name = strcmp(path, "-") ? path : "standard input";
	struct stream stream = { 0 };
	struct scanout_scene *scene =
		read_if_stream(&stream, path, name) ? make_scene(options, name, &stream) : NULL;
	struct player player;
	bool done = false;

	if (scene) {
		done = player_open(&player, options);
		player_play(&player, scene);
		player_end_input(&player);
		done = done && player_run(&player);
		player_close(&player);
	}
	free(stream.bytes);
	return done;
}
