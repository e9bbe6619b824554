/* SPDX-License-Identifier: MIT */
/* A relay takes rows from the decoder, and gives them to a scaler on a thread of its own. */
#ifndef LOADERS_RELAY_H
#define LOADERS_RELAY_H

#include "raster/scaler.h"

/*
 * The scaler must be a smooth one that has had no row, and belongs to the relay until relay_end().
 * Returns NULL if there is no memory or thread to be had.
 */
struct relay *relay_start(struct scaler *scaler, int width);

/* Replace scaler_wanted() and scaler_push_row(). */
int relay_wanted(const struct relay *relay);
void relay_push(struct relay *relay, const uint32_t *row);

/* Waits until every row has been scaled, and frees the relay. Accepts NULL. */
void relay_end(struct relay *relay);

#endif
