// SPDX-License-Identifier: MIT
/* The built-in theme, and what is added to any other. Each part does without text if it must. */
#include "cli/splash/theme.h"

#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"

#define LIGHT_INK "#e6eaf2"
#define DARK_INK  "#20242c"

/* A ring of the emblem is a faint circle, and then a bright arc of it. */
#define RING "circle 50% ${scanout.middle} stroke=${scanout.pen} smooth=${scanout.smooth} "

/*
 * Text is never under 11 pixels, at which the built-in font's capitals are 8 high. A screen under
 * 240 pixels is tiny: the logo gives way to the message there, and a prompt or a notice takes it
 * all.
 */
struct part {
	const char *shapes, *text;
};

static const struct part emblem = {
	"set scanout.sky #151a2e\nset scanout.sky@mono black\n"
	"set scanout.ground #07090f\nset scanout.ground@mono black\n"
	"set scanout.faint #ffffff12\nset scanout.faint@mono transparent\n"
	"set scanout.blue #46d2ff\nset scanout.blue@mono white\n"
	"set scanout.violet #7c8cff\nset scanout.violet@mono white\n"
	"set scanout.pink #ff6eb9\nset scanout.pink@mono white\n"
	"set scanout.middle 42%\nset scanout.middle@240 33%-4\n"
	"set scanout.outer 10%\nset scanout.outer@240 22%-1\n"
	"set scanout.between 7.2%\nset scanout.between@240 16%-1.3\n"
	"set scanout.inner 4.4%\nset scanout.inner@240 10%-1.5\n"
	"set scanout.dot 1.3%\nset scanout.dot@240 3%\n"
	"set scanout.pen 0.8%\nset scanout.pen@240 1.5%+0.5\n"
	"set scanout.smooth@mono no\n"
	"background ${scanout.sky} to=${scanout.ground}\n"
	/* clang-format off */
	RING "${scanout.outer} ${scanout.faint}\n"
	RING "${scanout.outer} ${scanout.blue} from=285 to=405\n"
	RING "${scanout.between} ${scanout.faint}\n"
	RING "${scanout.between} ${scanout.violet} from=40 to=205\n"
	RING "${scanout.inner} ${scanout.faint}\n"
	RING "${scanout.inner} ${scanout.pink} from=180 to=320\n"
	/* clang-format on */
	"circle 50% ${scanout.middle} ${scanout.dot} white smooth=${scanout.smooth}\n",
	"",
};

static const struct part firmware = {
	"set scanout.logo-x 50%\n"
	"set scanout.logo-y 38.2%\n"
	"image " FIRMWARE_LOGO " ${scanout.logo-x} ${scanout.logo-y} anchor=center "
	"turn=${scanout.logo-turn}\n",
	"",
};

/* This starts a picture's scene afresh, so that a logo ends above the bar. */
static const struct part lifted = {
	"set scanout.floor 80%\nset scanout.floor@240 66%-10\nset scanout.floor@64 80%-14\n"
	"background ${scanout.background}\n"
	"image ${scanout.picture} 50% 50% anchor=center size=100%x100% fit=scale-down "
	"filter=${scanout.filter} above=${scanout.floor}\n",
	"",
};

/* The plate has the background's own colour, so it shows only over a picture. */
static const struct part status = {
	"set scanout.bar-y 82%\nset scanout.bar-y@240 66%-6\nset scanout.bar-y@64 80%-10\n"
	"set scanout.bar-width 30%\nset scanout.bar-width@240 60%\n"
	"set scanout.bar-height 0.4%+2\nset scanout.bar-height@240 3\n"
	"rect 50% ${scanout.bar-y} ${scanout.bar-width}+4 ${scanout.bar-height}+4 ${scanout.plate} "
	"radius=50% smooth=no anchor=center if=${scanout.has-bar}\n"
	"set scanout.bar-radius 50%\nset scanout.bar-radius@mono 0\n"
	"animate scanout.eased ${progress} ${scanout.easing} from=${progress} ease=out\n"
	"progress 50% ${scanout.bar-y} ${scanout.bar-width} ${scanout.bar-height} ${scanout.ink} "
	"value=${scanout.eased} track=#80808060 radius=${scanout.bar-radius} anchor=center "
	"if=${scanout.has-bar}\n",

	"set scanout.message-y 85%\nset scanout.message-y@240 66%-3\n"
	"set scanout.message-y@64 80%-7\n"
	"set scanout.message-size 2.6%\nset scanout.message-size@424 11\n"
	"text ${message} 50% ${scanout.message-y} ${scanout.ink} size=${scanout.message-size} "
	"anchor=top width=${scanout.width} backdrop=${scanout.plate}\n",
};

/* Without this the bar moves in steps. */
static const struct part easing = { "set scanout.easing 0.3\nset scanout.easing@mono 0\n", "" };

/* A logo of somebody's own is spared the names of units. */
static const struct part unit = {
	"",
	"set scanout.unit-ink #8b93a7\n"
	"set scanout.unit-ink@480 transparent\n"
	"set scanout.unit-size 1.8%\nset scanout.unit-size@612 11\n"
	"text ${unit} 50% 98.5% ${scanout.unit-ink} size=${scanout.unit-size} anchor=bottom\n",
};

/* On a tiny screen the field is opaque, since it cuts off a question that is too long. */
static const struct part overlays = {
	"",
	"set scanout.width 90%\nset scanout.width@240 100%\n"
	"set scanout.text-size 3%\nset scanout.text-size@367 11\n"
	"set scanout.panel-y 66%\nset scanout.panel-y@240 0\n"
	"set scanout.panel #0c0f19\nset scanout.panel@mono black\n"

	"set scanout.veil #0c0f19f4\nset scanout.veil@424 #0c0f19\nset scanout.veil@mono black\n"
	"set scanout.amber #ffd479\nset scanout.amber@mono white\n"
	"set scanout.notice-y 83%\nset scanout.notice-y@240 6%-4\n"
	"set scanout.notice-anchor center\nset scanout.notice-anchor@240 top\n"
	"rect 0 ${scanout.panel-y} 100% 100% ${scanout.veil} if=${scanout.notice}\n"
	"text ${scanout.notice} 50% ${scanout.notice-y} ${scanout.amber} size=${scanout.text-size} "
	"anchor=${scanout.notice-anchor} width=${scanout.width} if=${scanout.notice}\n"

	"set scanout.prompt-y 80%\nset scanout.prompt-y@240 6%-4\n"
	"set scanout.prompt-anchor bottom\nset scanout.prompt-anchor@240 top\n"
	"rect 0 ${scanout.panel-y} 100% 100% ${scanout.panel} if=${scanout.asking}\n"
	"text ${scanout.prompt} 50% ${scanout.prompt-y} white size=${scanout.text-size} "
	"anchor=${scanout.prompt-anchor} width=${scanout.width} backdrop=${scanout.panel} "
	"if=${scanout.asking}\n"

	"set scanout.field #ffffff20\nset scanout.field@240 #2a2d36\n"
	"set scanout.field@mono white\n"
	"set scanout.field-y 87%\nset scanout.field-y@240 94%-2\n"
	"set scanout.field-width 50%\nset scanout.field-width@424 90%\n"
	"set scanout.field-width@240 100%\n"
	"set scanout.field-height 7%\nset scanout.field-height@240 12%+4\n"
	"set scanout.field-radius 1.2%\nset scanout.field-radius@240 0\n"
	"set scanout.field-radius@mono 0\n"
	"set scanout.answer-y 87%\nset scanout.answer-y@240 94%-1.5\n"
	"set scanout.typed white\nset scanout.typed@mono black\n"
	"rect 50% ${scanout.field-y} ${scanout.field-width} ${scanout.field-height} ${scanout.field} "
	"radius=${scanout.field-radius} anchor=center if=${scanout.asking}\n"
	"text ${scanout.answer} 50% ${scanout.answer-y} ${scanout.typed} size=${scanout.text-size} "
	"anchor=center if=${scanout.asking}\n"

	/* The panel covers the usual place of the message, which may say that the last try was
	   wrong. */
	"set scanout.aside #ffd479\nset scanout.aside@424 transparent\n"
	"text ${message} 50% 92% ${scanout.aside} size=2.6% anchor=top width=${scanout.width} "
	"if=${scanout.asking}\n",
};

static bool add(struct scanout_scene *scene, const struct part *part, struct scanout_error *error)
{
	return scene_append(scene, part->shapes, error) &&
	       (!scanout_has_part("text") || scene_append(scene, part->text, error));
}

/* With no background there is no picture, and so no need of a plate. */
static bool add_status(struct scanout_scene *scene, const char *background,
		       struct scanout_error *error)
{
	struct scanout_color back = { 0 };
	char colors[200];
	bool is_light;

	if (background)
		scanout_color_parse(background, &back, NULL);
	is_light = (back.r * 2 + back.g * 5 + back.b) * back.a > 8 * 150 * 255;
	snprintf(colors, sizeof(colors),
		 "set scanout.ink %s\nset scanout.ink@mono %s\n"
		 "set scanout.plate #%02x%02x%02x%s\nset scanout.plate@mono %s\n",
		 is_light ? DARK_INK : LIGHT_INK, is_light ? "black" : "white",
		 (back.r * back.a + 127) / 255, (back.g * back.a + 127) / 255,
		 (back.b * back.a + 127) / 255, background ? "d0" : "00",
		 is_light ? "white" : "black");
	return scene_append(scene, colors, error) && add(scene, &status, error);
}

/* Any other fit was asked for, so the picture is left where that puts it. */
static bool add_to_picture(struct scanout_scene *scene, const struct look *look,
			   struct scanout_error *error)
{
	return (strcasecmp(look->fit, "scale-down") != 0 || add(scene, &lifted, error)) &&
	       add_status(scene, look->background ? look->background : "black", error);
}

static struct scanout_scene *make_from_file(void *context, const char *path,
					    const struct scanout_scene_options *options,
					    struct scanout_error *error)
{
	const struct look *look = context;
	bool is_picture;
	struct scanout_scene *scene = look_open(look, path, options, &is_picture, error);

	return scene_if(scene && (!is_picture || add_to_picture(scene, look, error)) &&
				add(scene, &overlays, error),
			scene);
}

static struct scanout_scene *make_built_in(void *logo, const char *path,
					   const struct scanout_scene_options *options,
					   struct scanout_error *error)
{
	struct scanout_scene *scene = scanout_scene_create(NULL, options, error);

	(void)path;
	return scene_if(scene && add(scene, logo, error) && add(scene, &easing, error) &&
				add_status(scene, NULL, error) && add(scene, &unit, error) &&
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
	struct scanout_error warning = *error;

	if (source == THEME_FILE)
		error_append(&warning, " (the built-in theme is used instead)");
	report_error(&warning);
	return theme_first(config, source + 1);
}

bool theme_save(const struct config *config)
{
	enum theme_source first = theme_first(config, THEME_FILE), source = first;
	struct scanout_error error;
	struct still still;
	bool done = still_open(&still, &config->options.target);

	while (done) {
		struct scanout_slide_options how = theme_loading(config, source);

		if (still_load(&still, config->theme, &how, &error))
			break;
		source = theme_fall_back(config, source, &error);
		/* The file that is there may be the very picture that the theme failed on. */
		done = source != THEME_NONE && access(config->options.target.output, F_OK) != 0;
	}
	done = done && still_save(&still) && source == first;
	still_close(&still);
	return done;
}
