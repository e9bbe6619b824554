/* SPDX-License-Identifier: MIT */
/* What a view asks of the items of `terminal` statements. */
#ifndef SCENE_STATEMENTS_TERMINAL_H
#define SCENE_STATEMENTS_TERMINAL_H

#include "scene/kind.h"
#include "scene/terminal/cell_grid.h"

/* How many cells the item has room for. A hidden one, or one of another kind, has none. */
struct grid_size terminal_size(const struct item *item);

#endif
