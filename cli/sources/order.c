// SPDX-License-Identifier: MIT
/* Steps through the entries, and keeps a shuffle stable as entries come and go. */
#include "cli/sources/order.h"

#include "base/array.h"
#include "base/hash.h"

/* Returns a repeatable random number. Two pictures can only alternate, so they ignore `pass`. */
static size_t random_below(const struct order *order, int pass, size_t below)
{
	uint64_t seed = hash_mix(order->seed, order->count < 3 ? 0 : (uint64_t)pass);

	return (size_t)(hash_mix(hash_mix(seed, below), seed) % below);
}

static void swap(struct node **a, struct node **b)
{
	struct node *first = *a;

	*a = *b;
	*b = first;
}

static bool fill(const struct order *order, struct deck *deck)
{
	struct node **entries = array_reserve(deck->entries, &deck->capacity, order->count,
					      sizeof(struct node *), NULL);

	if ((deck->is_dealt = entries)) {
		deck->entries = entries;
		for (size_t i = 0; i < order->count; i++)
			entries[i] = order->entries[i];
	}
	return entries;
}

/* Places count from 1, so that 0 marks a new node. */
static void note_places(const struct order *order, const struct deck *deck)
{
	for (size_t i = 0; i < order->count; i++)
		deck->entries[i]->places[deck - order->decks] = (uint32_t)i + 1;
}

/*
 * Fisher-Yates, seeded by the pass number so that the show can step back into a pass. The first
 * random number selects a pass's last entry, which must not also open the next pass.
 */
static void deal(const struct order *order, struct deck *deck, int pass)
{
	if (!fill(order, deck))
		return;
	deck->pass = pass;
	for (size_t left = order->count; left > 1; left--)
		swap(&deck->entries[left - 1], &deck->entries[random_below(order, pass, left)]);
	if (order->count > 2 &&
	    deck->entries[0] == order->entries[random_below(order, pass - 1, order->count)])
		swap(&deck->entries[0], &deck->entries[1]);
	note_places(order, deck);
}

/* Returns NULL for the natural order, which is also the fallback if out of memory. */
static const struct deck *deck_of(struct order *order, int pass)
{
	struct deck *deck = &order->decks[(unsigned)pass % 2];

	if (order->is_shuffled && (!deck->is_dealt || deck->pass != pass))
		deal(order, deck, pass);
	return deck->is_dealt ? deck : NULL;
}

static struct node *entry_at(struct order *order, int pass, size_t index)
{
	const struct deck *deck = deck_of(order, pass);

	return (deck ? deck->entries : order->entries)[index];
}

/* Returns SIZE_MAX if the spot's node is not an entry. */
static size_t index_of(struct order *order, struct spot spot)
{
	const struct node *entry = spot.entry;
	const struct deck *deck;

	if (!entry || entry->index >= order->count || order->entries[entry->index] != entry)
		return SIZE_MAX;
	deck = deck_of(order, spot.pass);
	return deck ? entry->places[deck - order->decks] - 1 : entry->index;
}

/* Known entries keep their order. Each new one goes in at random after the first held entry. */
static void insert_new(const struct order *order, struct deck *deck)
{
	size_t side = (size_t)(deck - order->decks), known = 0, most = 0, first_free = 0;
	struct node **slots;

	for (size_t i = 0; i < order->count; i++)
		most = MAX(most, order->entries[i]->places[side]);
	slots = allocate((most + 1) * sizeof(struct node *), NULL);
	if (!slots || !fill(order, deck)) {
		deck->is_dealt = false;
		free(slots);
		return;
	}
	for (size_t i = 0; i < order->count; i++) {
		struct node *entry = order->entries[i];

		if (slots[entry->places[side]])
			entry->places[side] = 0;
		slots[entry->places[side]] = entry->places[side] ? entry : NULL;
	}
	for (size_t place = 1; place <= most; place++) {
		if (!slots[place])
			continue;
		deck->entries[known++] = slots[place];
		first_free = slots[place]->holders && !first_free ? known : first_free;
	}
	for (size_t i = 0; i < order->count; i++) {
		if (order->entries[i]->places[side])
			continue;
		deck->entries[known++] = order->entries[i];
		swap(&deck->entries[known - 1],
		     &deck->entries[first_free +
				    random_below(order, deck->pass, known - first_free)]);
	}
	note_places(order, deck);
	free(slots);
}

void order_follow(struct order *order)
{
	for (size_t i = 0; i < ARRAY_SIZE(order->decks); i++)
		if (order->decks[i].is_dealt)
			insert_new(order, &order->decks[i]);
}

void order_finish(struct order *order)
{
	free(order->entries);
	for (size_t i = 0; i < ARRAY_SIZE(order->decks); i++)
		free(order->decks[i].entries);
}

struct spot order_step(struct order *order, struct spot from, int direction)
{
	size_t index = index_of(order, from);
	struct spot spot = from, itself = { 0 };

	for (size_t steps = 0; steps < 2 * order->count; steps++) {
		if (index == SIZE_MAX) {
			index = direction > 0 ? 0 : order->count - 1;
		} else if (index == (direction > 0 ? order->count - 1 : 0)) {
			index = order->count - 1 - index;
			spot.pass += direction;
		} else {
			index += (size_t)direction;
		}
		spot.entry = entry_at(order, spot.pass, index);
		if (entry_is_usable(spot.entry) && spot.entry != from.entry)
			return spot;
		if (entry_is_usable(spot.entry) && !itself.entry)
			itself = spot;
	}
	return itself;
}

static bool is_counted(const struct node *entry)
{
	return entry->is_counted && !entry->is_gone;
}

struct position order_position(struct order *order, struct spot spot)
{
	size_t index = index_of(order, spot);
	struct position position = { 0 };

	for (size_t i = 0; i < order->count; i++) {
		position.count += i == index || is_counted(entry_at(order, spot.pass, i));
		position.number = i == index ? position.count : position.number;
	}
	return position;
}

struct spot order_find(struct order *order, size_t number, int pass)
{
	struct spot spot = { .pass = pass };
	size_t count = 0;

	for (size_t i = 0; i < order->count && count < MAX(number, 1); i++) {
		struct node *entry = entry_at(order, pass, i);

		count += is_counted(entry);
		spot.entry = is_counted(entry) ? entry : spot.entry;
	}
	return spot;
}
