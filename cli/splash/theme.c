// SPDX-License-Identifier: MIT
/* The built-in theme, and what is added to any other. Each part does without text if it must. */
#include "cli/splash/theme.h"

#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"

#define LIGHT_INK "#e6eaf2"
#define DARK_INK  "#20242c"

struct part {
	const char *shapes, *text;
};

static const struct part emblem = {
	"background #151a2e to=#07090f\n"
	"circle 50% 42% 10% #ffffff12 stroke=0.8%\n"
	"circle 50% 42% 10% #46d2ff stroke=0.8% from=285 to=405\n"
	"circle 50% 42% 7.2% #ffffff12 stroke=0.8%\n"
	"circle 50% 42% 7.2% #7c8cff stroke=0.8% from=40 to=205\n"
	"circle 50% 42% 4.4% #ffffff12 stroke=0.8%\n"
	"circle 50% 42% 4.4% #ff6eb9 stroke=0.8% from=180 to=320\n"
	"circle 50% 42% 1.3% white\n",
	"",
};

static const struct part firmware = {
	"set scanout.logo-x 50%\nset scanout.logo-y 38.2%\n"
	"image " FIRMWARE_LOGO " ${scanout.logo-x} ${scanout.logo-y} anchor=center "
	"rotate=${scanout.logo-turn}\n",
	"",
};

static const struct part status = {
	"progress 50% 82% 30% 0.4%+2 ${scanout.ink} value=${progress} track=#80808060 radius=50% "
	"anchor=center if=${scanout.has-bar}\n",
	"text ${message} 50% 85% ${scanout.ink} size=2.6% anchor=top width=90%\n",
};

static const struct part overlays = {
	"",
	"rect 0 66% 100% 34% #0c0f19f4 if=${scanout.notice}\n"
	"text ${scanout.notice} 50% 83% #ffd479 size=3% anchor=center width=90% "
	"if=${scanout.notice}\n"
	"rect 0 66% 100% 34% #0c0f19 if=${scanout.asking}\n"
	"text ${scanout.prompt} 50% 80% white size=3% anchor=bottom width=90% if=${scanout.asking}\n"
	"rect 50% 87% 50% 7% #ffffff20 radius=1.2% anchor=center if=${scanout.asking}\n"
	"text ${scanout.answer} 50% 87% white size=3% anchor=center if=${scanout.asking}\n",
};

static bool add(struct scanout_scene *scene, const struct part *part, struct scanout_error *error)
{
	return scene_append(scene, part->shapes, error) &&
	       (!scanout_has_part("text") || scene_append(scene, part->text, error));
}

static bool add_status(struct scanout_scene *scene, const char *background,
		       struct scanout_error *error)
{
	struct scanout_color back = { 0 };
	bool is_light = background && scanout_color_parse(background, &back, NULL) &&
			(back.r * 2 + back.g * 5 + back.b) * back.a > 8 * 150 * 255;

	return scanout_scene_set(scene, "scanout.ink", is_light ? DARK_INK : LIGHT_INK, error) &&
	       add(scene, &status, error);
}

static struct scanout_scene *make_from_file(void *context, const char *path,
					    const struct scanout_scene_options *options,
					    struct scanout_error *error)
{
	const struct look *look = context;
	bool is_picture;
	struct scanout_scene *scene = look_open(look, path, options, &is_picture, error);

	return scene_if(scene && (!is_picture || add_status(scene, look->background, error)) &&
				add(scene, &overlays, error),
			scene);
}

static struct scanout_scene *make_built_in(void *logo, const char *path,
					   const struct scanout_scene_options *options,
					   struct scanout_error *error)
{
	struct scanout_scene *scene = scanout_scene_create(NULL, options, error);

	(void)path;
	return scene_if(scene && add(scene, logo, error) && add_status(scene, NULL, error) &&
				add(scene, &overlays, error),
			scene);
}

struct scanout_slide_options theme_loading(const struct config *config, enum theme_source source)
{
	struct scanout_slide_options how =
		source == THEME_FILE
			? loading_by(make_from_file, &config->options.look)
			: loading_by(make_built_in, source == THEME_FIRMWARE ? &firmware : &emblem);

	/* A splash that waits must not wake, and the root that its files were on may have gone. */
	how.ignore_changes = true;
	return how;
}

enum theme_source theme_first(const struct config *config, enum theme_source source)
{
	if (source == THEME_FILE && !*config->theme)
		source = THEME_FIRMWARE;
	if (source == THEME_FIRMWARE && (!config->on_system || access(FIRMWARE_LOGO, R_OK)))
		source = THEME_EMBLEM;
	return source;
}

enum theme_source theme_fall_back(const struct config *config, enum theme_source source,
				  const struct scanout_error *error)
{
	report("%s%s", error->message,
	       source == THEME_FILE ? " (the built-in theme is used instead)" : "");
	return theme_first(config, source + 1);
}

bool theme_save(const struct config *config)
{
	enum theme_source first = theme_first(config, THEME_FILE), source = first;
	struct scanout_error error;
	struct still still;
	bool done = still_open(&still, &config->options.target);
	double seconds = done ? still_wait(&still) : 0;

	while (done) {
		struct scanout_slide_options how = theme_loading(config, source);

		if (still_load(&still, config->theme, &how, seconds, &error))
			break;
		source = theme_fall_back(config, source, &error);
		done = source != THEME_NONE;
	}
	done = done && still_save(&still) && source == first;
	still_close(&still);
	return done;
}
