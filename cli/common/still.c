// SPDX-License-Identifier: MIT
/* Paints one frame on a memory display, and saves it. */
#include "cli/common/still.h"

#include <math.h>

#include "base/clock.h"
#include "cli/common/report.h"
#include "cli/common/save.h"

static void keep_warning(void *context, const struct scanout_error *warning)
{
	struct still *still = context;

	errors_add(&still->warnings, warning);
}

bool still_open(struct still *still, const struct target *target)
{
	struct scanout_display_options wanted = target->display;
	struct scanout_error error;

	*still = (struct still){
		.target = target,
		.scene_options = { .accept_partial = true,
				   .report = keep_warning,
				   .report_context = still,
				   .threads = target->threads },
		.end = target->duration < 0 ? NEVER : clock_after(target->duration),
	};
	wanted.unrotated = true;
	wanted.page_flip = false;
	if (!save_check(target->output, &error) ||
	    !given_init(&still->given, target, still->end, &error) ||
	    !(still->display = scanout_display_open(&wanted, &error)))
		return report_error(&error);
	still->scene_options.variables = still->given.variables;
	return true;
}

void still_close(struct still *still)
{
	scanout_display_close(still->display);
	given_finish(&still->given);
}

static bool paint(struct still *still, const struct scanout_scene *scene,
		  struct scanout_error *error)
{
	const struct target *target = still->target;
	struct scanout_output *output = scanout_display_output(still->display, 0);
	struct scanout_screen screen = { .width = scanout_output_width(output),
					 .height = scanout_output_height(output),
					 .connector = scanout_output_name(output),
					 .refresh = scanout_output_refresh(output),
					 .grays = scanout_output_grays(output),
					 .motion = SCANOUT_MOTION_EXACT };
	struct scanout_paint_options how = { .rotation = scanout_output_rotation(output),
					     .threads = target->threads };
	struct scanout_view *view = scanout_view_create(scene, error);
	bool done = view && scanout_view_update(view, &screen, error);
	struct scanout_canvas *canvas;

	/* The first update has started the animations. */
	screen.time = llround((target->time < 0 ? MAX(target->duration, 0) : target->time) * 1000);
	if (done && still->end != NEVER)
		clock_sleep_until(still->end);
	done = done && scanout_view_update(view, &screen, error) &&
	       (canvas = scanout_output_begin(output, error)) &&
	       scanout_view_paint(view, canvas, &how, NULL, error) &&
	       scanout_output_present(output, NULL, 0, error);
	scanout_view_destroy(view);
	return done;
}

bool still_load(struct still *still, const char *path, const struct scanout_slide_options *how,
		struct scanout_error *error)
{
	struct scanout_scene *scene = how->make(how->context, path, &still->scene_options, error);
	bool done = scene && paint(still, scene, error);

	for (struct scanout_error warning; errors_take(&still->warnings, &warning);)
		if (done)
			report_error(&warning);
	scanout_scene_destroy(scene);
	return done;
}

bool still_save(struct still *still)
{
	struct scanout_error error;

	return save_picture(scanout_output_front(scanout_display_output(still->display, 0)),
			    still->target->output, &error) ||
	       report_error(&error);
}

bool still_render(const struct target *target, const char *path,
		  const struct scanout_slide_options *how)
{
	struct scanout_error error;
	struct still still;
	bool done = still_open(&still, target) &&
		    (still_load(&still, path, how, &error) || report_error(&error)) &&
		    still_save(&still);

	still_close(&still);
	return done;
}
