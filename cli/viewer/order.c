// SPDX-License-Identifier: MIT
#include "cli/viewer/order.h"

#include <sys/param.h>

#include "cli/common/stamp.h"

#define for_each_entry(each, playlist)                         \
	for (struct entry * (each) = (playlist)->entries.list; \
	     (each) && (each) < (playlist)->entries.list + (playlist)->entries.count; (each)++)

/* In a shuffle, two ranks may have changed places. */
struct ranking {
	const struct playlist *playlist;
	bool is_shuffled;
	uint64_t seed, swapped[2];
};

static uint64_t random_rank(uint64_t seed, uint64_t hash)
{
	return hash_mix(hash_mix(hash, seed), seed);
}

static uint64_t seed_of(const struct playlist *playlist, int pass)
{
	return hash_mix(playlist->sources->seed, (uint64_t)pass);
}

/* A pass that would start with the picture that ended the last has its first two swapped. */
static struct ranking rank_pass(const struct playlist *playlist, int pass)
{
	struct ranking ranking = { playlist, playlist->sources->slideshow->shuffle,
				   .seed = seed_of(playlist, pass) };
	uint64_t seed_before = seed_of(playlist, (int)((unsigned)pass - 1)), first = UINT64_MAX,
		 second = UINT64_MAX;
	uint64_t last_before = 0, its_rank = 0;
	size_t usable = 0;

	if (!ranking.is_shuffled)
		return ranking;
	for_each_entry(entry, playlist) {
		uint64_t rank = random_rank(ranking.seed, entry->hash),
			 before = random_rank(seed_before, entry->hash);

		if (!playlist_can_use(playlist, entry))
			continue;
		usable++;
		second = MIN(second, MAX(first, rank));
		first = MIN(first, rank);
		if (before >= last_before) {
			last_before = before;
			its_rank = rank;
		}
	}
	/* Two pictures can only take turns. */
	if (usable < 3) {
		ranking.seed = seed_of(playlist, 0);
	} else if (its_rank == first) {
		ranking.swapped[0] = first;
		ranking.swapped[1] = second;
	}
	return ranking;
}

static uint64_t rank_of_hash(const struct ranking *ranking, uint64_t hash)
{
	uint64_t rank = random_rank(ranking->seed, hash);

	if (rank == ranking->swapped[0] || rank == ranking->swapped[1])
		return rank ^ ranking->swapped[0] ^ ranking->swapped[1];
	return rank;
}

/* In natural order, the even ranks are left for places whose files have gone. */
static uint64_t rank_of(const struct ranking *ranking, const struct entry *entry)
{
	return ranking->is_shuffled ? rank_of_hash(ranking, entry->hash)
				    : 2 * (uint64_t)(entry - ranking->playlist->entries.list) + 1;
}

static uint64_t rank_of_place(const struct ranking *ranking, const struct place *place)
{
	const struct playlist *playlist = ranking->playlist;

	if (ranking->is_shuffled && place->path)
		return rank_of_hash(ranking, place_hash(place));
	return 2 * (uint64_t)playlist_count_before(playlist, place) +
	       !!playlist_find(playlist, place);
}

/* Going backwards is going forwards through the complements of the ranks. */
static struct entry *nearest(const struct ranking *ranking, uint64_t from, int direction)
{
	uint64_t turn = direction > 0 ? 0 : UINT64_MAX, best = UINT64_MAX;
	struct entry *found = NULL;

	for_each_entry(entry, ranking->playlist) {
		uint64_t rank = rank_of(ranking, entry) ^ turn;

		if (rank > (from ^ turn) && rank <= best &&
		    playlist_can_use(ranking->playlist, entry)) {
			best = rank;
			found = entry;
		}
	}
	return found;
}

struct entry *order_step(const struct playlist *playlist, const struct place *from, int direction,
			 int *pass)
{
	struct ranking ranking = rank_pass(playlist, from->pass);
	struct entry *entry = nearest(&ranking, rank_of_place(&ranking, from), direction);

	*pass = entry ? from->pass : (int)((unsigned)from->pass + (unsigned)direction);
	if (entry)
		return entry;
	ranking = rank_pass(playlist, *pass);
	return nearest(&ranking, direction > 0 ? 0 : UINT64_MAX, direction);
}

static bool is_counted(const struct entry *entry)
{
	enum verdict verdict = entry->note ? entry->note->verdict : VERDICT_UNTRIED;

	return verdict == VERDICT_GOOD || (entry->is_counted && verdict != VERDICT_BAD);
}

static size_t count_up_to(const struct ranking *ranking, uint64_t rank)
{
	size_t count = 0;

	for_each_entry(entry, ranking->playlist)
		count += is_counted(entry) && rank_of(ranking, entry) <= rank;
	return count;
}

struct position order_position(const struct playlist *playlist, const struct place *place)
{
	struct ranking ranking = rank_pass(playlist, place->pass);

	return (struct position){ count_up_to(&ranking, rank_of_place(&ranking, place)),
				  count_up_to(&ranking, UINT64_MAX) };
}

struct entry *order_find(const struct playlist *playlist, size_t number, int pass)
{
	struct ranking ranking = rank_pass(playlist, pass);
	size_t count = count_up_to(&ranking, UINT64_MAX);
	uint64_t before = 0;

	number = MIN(MAX(number, 1), count);
	/* This finds the highest rank that has fewer pictures up to it, a bit at a time. */
	for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1)
		if (count_up_to(&ranking, before | bit) < number)
			before |= bit;
	return nearest(&ranking, before, 1);
}
