/* SPDX-License-Identifier: MIT */
/* A relay takes rows from the decoder, and gives them to a scaler on a thread of its own. */
#ifndef LOADERS_RELAY_H
#define LOADERS_RELAY_H

#include "raster/scaler.h"

/*
 * The scaler must be a smooth one that has had no row, and is the relay's until that ends. The
 * result is NULL if there is no memory or thread to be had.
 */
struct relay *relay_start(struct scaler *scaler, int width);

/* These stand in for scaler_wanted() and scaler_push_row(). */
int relay_wanted(const struct relay *relay);
void relay_push(struct relay *relay, const uint32_t *row);

/* This waits until every row has been scaled, and frees the relay. It takes NULL too. */
void relay_end(struct relay *relay);

#endif
