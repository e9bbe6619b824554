// SPDX-License-Identifier: MIT
/* Builds the scene of `show`, with its status and help overlay, and sets a picture's variables. */
#include "cli/sources/picture.h"

#include <string.h>
#include <time.h>

#include "base/path.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/sources/scene_file.h"
#include "cli/sources/scene_pipe.h"

#define MAX_PROPERTIES 6

static const char overlay[] =
	"rect 0 100% 100% 4.6% #000000c0 anchor=bottom-left if=${scanout.status}\n"
	"text ${scanout.status} 1% 97.7% white size=2.3% anchor=left if=${scanout.status}\n"
	"rect 0 18% 100% 64% #0c0f19e8 if=${scanout.help}\n"
	"text \"Space  PgDn\\nBackspace  PgUp\\nN g\\n+  −\\ns   N s\\na   c\\narrows\\nr   l\\np\\nv   h\\nq  Esc\" "
	"46% 50% #46d2ff size=3.6% anchor=right if=${scanout.help}\n"
	"text \"next\\nprevious\\npicture N\\nzoom\\n100%, N%\\nfit, cover\\npan\\nturn\\npause\\nstatus, help\\nquit\" "
	"50% 50% white size=3.6% anchor=left if=${scanout.help}\n";

/* NAME=VALUE strings. The first is the path by which the scene draws the picture. */
struct properties {
	char texts[MAX_PROPERTIES][2 * PATH_MAX];
	size_t count;
};

static void add_property(struct properties *properties, const char *name, const char *start,
			 const char *end)
{
	snprintf(properties->texts[properties->count++], sizeof(*properties->texts), "%s=%s%s%s",
		 name, start, *start ? "/" : "", end);
}

/* picture.path is absolute, since a scene resolves relative paths from its own folder. */
static void list_properties(struct properties *properties, const struct options *options,
			    const struct picture *picture)
{
	const char *name = base_name(picture->path);
	bool is_whole = picture->contents.bytes || *picture->path == '/';
	char number[24], count[24];

	properties->count = 0;
	if (!options->slideshow.scene) {
		add_property(properties, "scanout.picture", "", picture->path);
		return;
	}
	snprintf(number, sizeof(number), "%zu", picture->position.number);
	snprintf(count, sizeof(count), "%zu", picture->position.count);
	add_property(properties, "picture.path", is_whole ? "" : picture->folder,
		     is_whole ? picture->path : name);
	add_property(properties, "picture.name", "", name);
	add_property(properties, "picture.folder", "", base_name(picture->folder));
	add_property(properties, "picture.date", "", picture->date);
	add_property(properties, "picture.number", "", number);
	add_property(properties, "picture.count", "", count);
}

static struct scanout_scene *read_scene(const struct options *options,
					const struct scanout_scene_options *how,
					struct scanout_error *error)
{
	const char *path = options->slideshow.scene;

	if (!path)
		return scanout_scene_of_picture("", how, error);
	if (!strcmp(path, "-"))
		return scene_pipe_read(how, NEVER, error);
	return scene_file_read(path, options->watch, how, error);
}

static struct scanout_scene *make_pattern(void *context, const char *path,
					  const struct scanout_scene_options *usual,
					  struct scanout_error *error)
{
	const struct options *options = context;
	struct scanout_scene_options how = look_options(&options->look, usual);
	bool has_keys = scanout_has_part("text") && !options->slideshow.stream;
	struct scanout_scene *scene;

	(void)path;
	how.refuse_damaged = options->slideshow.stream;
	scene = read_scene(options, &how, error);
	return scene_if(scene && look_apply(&options->look, scene, error) &&
				(!has_keys || scene_append(scene, overlay, error)),
			scene);
}

struct scanout_slide_options picture_pattern(const struct options *options)
{
	struct scanout_slide_options how = loading_by(make_pattern, options);

	how.is_pattern = true;
	return how;
}

struct scanout_slide *picture_vary(struct runner *runner, const struct options *options,
				   struct picture *picture, struct scanout_error *error)
{
	struct scanout_slide *slide =
		scanout_slide_vary(runner->pattern, !picture->may_be_cut_off, error);
	struct contents contents = picture->contents;
	struct properties properties;
	bool done = slide;

	list_properties(&properties, options, picture);
	picture->contents.bytes = NULL;
	if (slide && contents.bytes)
		done = scanout_slide_attach(slide, picture->path, contents.bytes, contents.size,
					    error);
	else
		free(contents.bytes);
	for (size_t i = 0; done && i < properties.count; i++) {
		char *value = properties.texts[i], *name = strsep(&value, "=");

		done = scanout_slide_set(slide, name, value, error);
	}
	if (done)
		return slide;
	scanout_slide_close(slide);
	return NULL;
}

void picture_renumber(struct scanout_slide *slide, struct position position)
{
	char text[24];

	snprintf(text, sizeof(text), "%zu", position.number);
	scanout_slide_set(slide, "picture.number", text, NULL);
	snprintf(text, sizeof(text), "%zu", position.count);
	scanout_slide_set(slide, "picture.count", text, NULL);
}

struct scanout_scene *picture_make_scene(const struct options *options,
					 const struct picture *picture,
					 const struct scanout_scene_options *usual,
					 struct scanout_error *error)
{
	const struct contents *contents = &picture->contents;
	struct scanout_scene_options how = *usual;
	struct scanout_scene *scene;
	const char **variables;
	struct properties properties;
	size_t count = 0;

	while (usual->variables[count])
		count++;
	if (!(variables = allocate((count + MAX_PROPERTIES + 1) * sizeof(*variables), error)))
		return NULL;
	list_properties(&properties, options, picture);
	memcpy(variables, usual->variables, count * sizeof(*variables));
	for (size_t i = 0; i < properties.count; i++)
		variables[count++] = properties.texts[i];
	how.variables = variables;
	how.accept_partial = picture->may_be_cut_off;
	scene = make_pattern(as_writable(options), NULL, &how, error);
	free(variables);
	return scene_if(scene &&
				scanout_scene_set(scene, "scanout.picture", picture->path, error) &&
				(!contents->bytes ||
				 scanout_scene_attach(scene, picture->path, contents->bytes,
						      contents->size, error)),
			scene);
}

void picture_set_date(struct picture *picture, time_t time)
{
	struct tm day;

	if (localtime_r(&time, &day))
		strftime(picture->date, sizeof(picture->date), "%F", &day);
}
