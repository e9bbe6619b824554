// SPDX-License-Identifier: MIT
/* Traces a path once into stored edges, and enforces the limits on them. */
#include "raster/path/flat.h"

#include <stdlib.h>

#include "base/array.h"
#include "raster/path/trace.h"
#include "raster/path/walk.h"

#define EXTENT_TOLERANCE (1.0 / 64)

struct flat_path {
	struct edge_batch *batches;
	size_t count;
	struct scanout_rect window, bounds;
	struct fill_rule rule;
	size_t cost;
};

struct flattening {
	struct edges edges;
	enum scanout_error_code failure;
	size_t points, dashes;
	int64_t excess_length;
};

static void grow(struct edges *edges)
{
	struct flattening *job = CONTAINER_OF(edges, struct flattening, edges);
	struct edge_batch *larger = NULL;

	if (!job->failure && edges->count >= FLAT_MAX_EDGES / BATCH_EDGES)
		job->failure = SCANOUT_ERROR_LIMIT;
	if (!job->failure)
		larger = array_reserve(edges->batches, &edges->capacity, edges->count + 1,
				       sizeof(*larger), NULL);
	if (larger) {
		edges->batches = larger;
		return;
	}
	job->failure = job->failure ? job->failure : SCANOUT_ERROR_MEMORY;
	edges->count = 0;
	edges->has_failed = true;
}

/* The rows and columns of the window that the edges cross, which is what painting them costs. */
static int64_t length_of(const struct edges *edges, struct scanout_rect window)
{
	int64_t length = 0;

	for (const struct edge_batch *batch = edges->batches; batch < edges->batches + edges->count;
	     batch++)
		for (int i = 0; i < batch->count; i++)
			length += MIN(abs(batch->x1[i] - batch->x0[i]) >> EDGE_BITS, window.width) +
				  MIN(abs(batch->y1[i] - batch->y0[i]) >> EDGE_BITS, window.height);
	return length;
}

static bool flatten(struct flattening *job, const struct figure *figure, struct scanout_rect window,
		    struct scanout_error *error)
{
	edges_begin(&job->edges, window, figure->rule.hard);
	if (!figure->trace(figure->shape, &job->edges) && !job->failure)
		return false;
	edges_finish(&job->edges);
	if (job->failure == SCANOUT_ERROR_MEMORY)
		return fail_memory(error);
	if (job->failure || job->edges.count > FLAT_MAX_EDGES / BATCH_EDGES)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "the shape has over %d edges; give it fewer points or dashes",
			    FLAT_MAX_EDGES);
	/* The two sides of a line may cross the window for each point that the caller has given. */
	job->excess_length = length_of(&job->edges, window) -
			     2 * (int64_t)job->points * (window.width + window.height);
	if (job->excess_length > FLAT_MAX_LENGTH)
		return fail(
			error, SCANOUT_ERROR_LIMIT,
			"the shape's outline is over %d pixels long; give it fewer points or dashes, "
			"or a thinner stroke",
			FLAT_MAX_LENGTH);
	return true;
}

static size_t cost_of(const struct flattening *job)
{
	size_t cost = job->dashes +
		      (size_t)MAX(job->excess_length, 0) / (FLAT_MAX_LENGTH / FLAT_MAX_EDGES);

	for (size_t i = 0; i < job->edges.count; i++)
		cost += (size_t)job->edges.batches[i].count;
	return cost;
}

struct flat_path *flat_path_create(const struct scanout_path *path,
				   const struct scanout_path_options *options, bool stroked,
				   struct scanout_rect window, struct scanout_error *error)
{
	static const struct scanout_rect any_canvas = { 0, 0, SCANOUT_MAX_SIDE, SCANOUT_MAX_SIDE };
	struct flattening job = { .edges = { .capacity = 1, .when_full = grow },
				  .points = path->count };
	struct path_shape shape = { path, options, stroked, error, &job.dashes };
	struct edge_batch *fitted;
	struct flat_path *flat;
	struct figure figure;

	if (!path_figure(&figure, &shape))
		return NULL;
	flat = allocate(sizeof(*flat), error);
	job.edges.batches = allocate(sizeof(*job.edges.batches), error);
	if (!flat || !job.edges.batches ||
	    !flatten(&job, &figure, rect_intersect(window, any_canvas), error)) {
		free(job.edges.batches);
		free(flat);
		return NULL;
	}
	fitted = realloc(job.edges.batches, MAX(job.edges.count, 1) * sizeof(*fitted));
	if (fitted)
		job.edges.batches = fitted;
	*flat = (struct flat_path){ job.edges.batches,	      job.edges.count, window,
				    edges_bounds(&job.edges), figure.rule,     cost_of(&job) };
	return flat;
}

void flat_path_destroy(struct flat_path *flat)
{
	if (flat)
		free(flat->batches);
	free(flat);
}

struct scanout_rect flat_path_bounds(const struct flat_path *flat)
{
	return flat->bounds;
}

size_t flat_path_cost(const struct flat_path *flat)
{
	return flat->cost;
}

void flat_path_draw(struct scanout_canvas *canvas, const struct flat_path *flat,
		    const struct scanout_paint *paint)
{
	struct scanout_canvas inside = *canvas;
	struct brush brush;

	/* The edges to the right of the window are gone, so a row may not have ended there. */
	inside.clip = rect_intersect(canvas->clip, flat->window);
	brush_init(&brush, &inside, paint);
	if (brush_shows(&brush))
		batches_draw(flat->batches, flat->count, flat->bounds, flat->rule, &brush);
}

static bool widen_by_piece(void *context, const struct piece *piece)
{
	struct extent *extent = context;

	*extent = extent_with(extent_with(*extent, piece->from), piece->to);
	return true;
}

struct extent path_extent(const struct scanout_path *path,
			  const struct scanout_transform *transform)
{
	struct extent extent = { INFINITY, INFINITY, -INFINITY, -INFINITY };

	path_walk(path, &(struct walk){ .transform = transform,
					.tolerance = EXTENT_TOLERANCE,
					.add = widen_by_piece,
					.context = &extent });
	return extent;
}
