// SPDX-License-Identifier: MIT
/* A ring of row batches between the decoder's thread and the scaler's. */
#include "loaders/relay.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"

/* Rows go over in batches, so that the threads seldom have to wake each other. */
#define BATCH_PIXELS 65536
#define BATCHES	     4

struct relay {
	struct scaler *scaler;
	pthread_t thread;
	sem_t empty, full;
	int width, batch_rows;
	int first, count, pushed; /* In rows that the scaler needs. */
	int rows_in[BATCHES];	  /* A batch that is not full is the last. */
	uint32_t pixels[];
};

static uint32_t *place_of(struct relay *relay, int index)
{
	return relay->pixels + index % (BATCHES * relay->batch_rows) * relay->width;
}

static void wait_for(sem_t *semaphore)
{
	while (sem_wait(semaphore))
		continue;
}

static void *scale(void *context)
{
	struct relay *relay = context;

	for (int index = 0, rows = relay->batch_rows; rows == relay->batch_rows;) {
		wait_for(&relay->full);
		rows = relay->rows_in[index / relay->batch_rows % BATCHES];
		for (int end = index + rows; index < end; index++)
			scaler_push_row(relay->scaler, relay->first + index,
					place_of(relay, index));
		sem_post(&relay->empty);
	}
	return NULL;
}

struct relay *relay_start(struct scaler *scaler, int width)
{
	int rows = MAX(BATCH_PIXELS / width, 1), first = scaler_wanted(scaler);
	struct relay *relay =
		malloc(sizeof(*relay) + (size_t)(BATCHES * rows * width) * sizeof(uint32_t));

	if (!relay)
		return NULL;
	*relay = (struct relay){ .scaler = scaler,
				 .width = width,
				 .batch_rows = rows,
				 .first = first,
				 .count = scaler_last_wanted(scaler) + 1 - first };
	sem_init(&relay->empty, 0, BATCHES - 1);
	sem_init(&relay->full, 0, 0);
	if (!thread_start(&relay->thread, scale, relay))
		return relay;
	free(relay);
	return NULL;
}

int relay_wanted(const struct relay *relay)
{
	return relay->pushed < relay->count ? relay->first + relay->pushed : SCALER_DONE;
}

static void hand_over(struct relay *relay, int rows)
{
	relay->rows_in[(relay->pushed - rows) / relay->batch_rows % BATCHES] = rows;
	sem_post(&relay->full);
}

void relay_push(struct relay *relay, const uint32_t *row)
{
	memcpy(place_of(relay, relay->pushed), row, (size_t)relay->width * sizeof(*row));
	if (++relay->pushed % relay->batch_rows)
		return;
	hand_over(relay, relay->batch_rows);
	wait_for(&relay->empty);
}

void relay_end(struct relay *relay)
{
	if (!relay)
		return;
	hand_over(relay, relay->pushed % relay->batch_rows);
	pthread_join(relay->thread, NULL);
	free(relay);
}
