// SPDX-License-Identifier: MIT
/* Steps through a dash pattern, and splits pieces where it changes. */
#include "raster/path/dasher.h"

static struct dash next_dash(const struct dasher *dasher, struct dash dash)
{
	size_t index = (dash.index + 1) % dasher->count;

	return (struct dash){ index, MIN(dasher->lengths[index], FAR_AWAY), !dash.on };
}

void dasher_init(struct dasher *dasher, struct edges *edges, const struct scanout_path_options *pen)
{
	double period = 0, offset;
	struct dash dash;

	stroker_init(&dasher->stroker, edges, pen);
	for (size_t i = 0; i < pen->dash_count; i++)
		period += 2 * MIN(pen->dashes[i], FAR_AWAY);
	dasher->lengths = pen->dashes;
	dasher->count = period > 0 ? pen->dash_count : 0;
	dasher->cuts = 0;
	dasher->first = dasher->now = (struct dash){ 0 };
	if (!dasher->count)
		return;
	offset = fmod(pen->dash_offset, period);
	offset += offset < 0 ? period : 0;
	dash = next_dash(dasher, (struct dash){ .index = dasher->count - 1 });
	for (; offset > 0 && offset >= dash.left; dash = next_dash(dasher, dash))
		offset -= dash.left;
	dash.left -= offset;
	dasher->first = dasher->now = dash;
}

/* Interpolates the tangent. Between nearly opposite tangents, takes the nearer one. */
static struct scanout_point way_at(const struct piece *piece, double share)
{
	struct scanout_point way =
		point_along(piece->leaving, point_minus(piece->arriving, piece->leaving), share);

	if (point_equal(piece->leaving, piece->arriving) || point_dot(way, way) < 0.25)
		return share < 0.5 ? piece->leaving : piece->arriving;
	return point_times(way, 1 / point_length(way));
}

/* Takes this much off the front of `rest`, which is the end of `whole`. */
static struct piece cut_off(struct piece *rest, const struct piece *whole, double length)
{
	double share = 1 - (rest->length - length) / whole->length;
	struct piece front = *rest;

	front.to = rest->from =
		point_along(whole->from, point_minus(whole->to, whole->from), share);
	front.arriving = rest->leaving = way_at(whole, share);
	front.length = length;
	rest->length -= length;
	return front;
}

bool dasher_add(struct dasher *dasher, const struct piece *piece)
{
	struct piece rest;

	if (!dasher->count) {
		stroker_add(&dasher->stroker, piece);
		return !dasher->stroker.edges->has_failed;
	}
	for (rest = *piece; dasher->now.left < rest.length;
	     dasher->now = next_dash(dasher, dasher->now)) {
		struct piece front = cut_off(&rest, piece, dasher->now.left);

		if (++dasher->cuts > 2 * SCANOUT_PATH_MAX_DASHES ||
		    dasher->stroker.edges->has_failed)
			return false;
		/* A dash that ended on a corner does not go round it. */
		if (dasher->now.on && (front.length > 0 || !dasher->stroker.tail.exists))
			stroker_add(&dasher->stroker, &front);
		stroker_gap(&dasher->stroker);
	}
	dasher->now.left -= rest.length;
	if (dasher->now.on)
		stroker_add(&dasher->stroker, &rest);
	else
		stroker_gap(&dasher->stroker);
	return true;
}

void dasher_end(struct dasher *dasher, bool closed)
{
	stroker_end(&dasher->stroker, closed);
	dasher->now = dasher->first;
}
