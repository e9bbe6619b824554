// SPDX-License-Identifier: MIT
/* Parses TZif files, with the POSIX TZ rule at their end. */
#include "scene/zone.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "loaders/bytes.h"

#define LETTERS	    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define MAX_FILE    65536
#define HEADER_SIZE 44
#define TYPE_SIZE   6
#define HOUR	    3600L
#define DAY	    (24 * HOUR)

/* When the clocks change each year: Mmonth.week.day, Jday, which skips 29 February, or day. */
struct change {
	char form;
	long month, week, day, time;
};

struct zone {
	size_t size, time_count, type_count, name_size;
	const uint8_t *times, *type_indices, *types;
	const char *names;

	/* The rule for all that follows the last of `times`, if `usual` has an abbreviation. */
	struct zone_time usual, summer;
	struct change start, end;
	uint8_t bytes[];
};

static const char *zone_folder(void)
{
	const char *folder = secure_getenv("TZDIR");

	return folder && *folder ? folder : "/usr/share/zoneinfo";
}

bool zone_path(char path[PATH_MAX], const char *name)
{
	return strspn(name, LETTERS) && !name[strspn(name, LETTERS "0123456789_+-/")] &&
	       snprintf(path, PATH_MAX, "%s/%s", zone_folder(), name) < PATH_MAX;
}

static int64_t read_64(const uint8_t *bytes)
{
	return (int64_t)((uint64_t)be32(bytes) << 32 | be32(bytes + 4));
}

/* The scan functions propagate NULL. */
static const char *scan_mark(const char *text, char mark)
{
	return text && *text == mark ? text + 1 : NULL;
}

static const char *scan_number(const char *text, long low, long high, long *number)
{
	char *end;

	if (!text || *text < '0' || *text > '9')
		return NULL;
	*number = strtol(text, &end, 10);
	return *number >= low && *number <= high ? end : NULL;
}

static const char *scan_time(const char *text, long *seconds)
{
	long sign = scan_mark(text, '-') ? -1 : 1, parts[3] = { 0 };

	text = scan_number(sign < 0 || scan_mark(text, '+') ? text + 1 : text, 0, 167, &parts[0]);
	for (int i = 1; i < 3 && scan_mark(text, ':'); i++)
		text = scan_number(text + 1, 0, 59, &parts[i]);
	*seconds = text ? sign * (parts[0] * HOUR + parts[1] * 60 + parts[2]) : 0;
	return text;
}

static const char *scan_abbreviation(const char *text, struct zone_time *time)
{
	bool is_quoted = *text == '<';
	size_t length = is_quoted ? strcspn(++text, ">") : strspn(text, LETTERS);

	if (!length || length >= sizeof(time->abbreviation))
		return NULL;
	memcpy(time->abbreviation, text, length);
	return is_quoted ? scan_mark(text + length, '>') : text + length;
}

static const char *scan_change(const char *text, struct change *change)
{
	if (!(text = scan_mark(text, ',')))
		return NULL;
	*change = (struct change){ *text, .time = 2 * HOUR };
	if (*text == 'M') {
		text = scan_number(text + 1, 1, 12, &change->month);
		text = scan_number(scan_mark(text, '.'), 1, 5, &change->week);
		text = scan_number(scan_mark(text, '.'), 0, 6, &change->day);
	} else {
		text = scan_number(text + (*text == 'J'), 0, 365, &change->day);
	}
	return scan_mark(text, '/') ? scan_time(text + 1, &change->time) : text;
}

/* Parses the footer, a POSIX TZ string, whose offsets are positive to the west. */
static bool read_rule(struct zone *zone, const char *text)
{
	long west;

	if (!(text = scan_mark(text, '\n')) || *text == '\n')
		return text;
	text = scan_time(scan_abbreviation(text, &zone->usual), &west);
	zone->usual.offset = -west;
	if (!text || *text == '\n')
		return text;
	west -= HOUR;
	text = scan_abbreviation(text, &zone->summer);
	if (text && *text != ',')
		text = scan_time(text, &west);
	zone->summer.offset = -west;
	return scan_mark(scan_change(scan_change(text, &zone->start), &zone->end), '\n');
}

/* Parses the data block at `at`. Returns its end, or 0 if it is invalid. */
static size_t read_block(struct zone *zone, size_t at, size_t time_size)
{
	const uint8_t *header = zone->bytes + at;
	size_t counts[6];

	if (at + HEADER_SIZE > zone->size || memcmp(header, "TZif", 4) != 0)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++)
		counts[i] = MIN(be32(header + 20 + 4 * i), MAX_FILE);
	zone->time_count = counts[3];
	zone->type_count = counts[4];
	zone->name_size = counts[5];
	at += HEADER_SIZE + zone->time_count * (time_size + 1) + zone->type_count * TYPE_SIZE +
	      zone->name_size + counts[2] * (time_size + 4) + counts[1] + counts[0];
	if (at > zone->size)
		return 0;
	zone->times = header + HEADER_SIZE;
	zone->type_indices = zone->times + zone->time_count * time_size;
	zone->types = zone->type_indices + zone->time_count;
	zone->names = (const char *)zone->types + zone->type_count * TYPE_SIZE;
	return at;
}

/* The first block has the times again, in 32 bits. */
static bool read_zone(struct zone *zone)
{
	size_t at = read_block(zone, 0, 4);
	bool is_valid = at && (at = read_block(zone, at, 8)) && zone->type_count;

	for (size_t i = 0; is_valid && i < zone->time_count; i++)
		is_valid = zone->type_indices[i] < zone->type_count;
	for (size_t i = 0; is_valid && i < zone->type_count; i++)
		is_valid = zone->types[i * TYPE_SIZE + 5] < zone->name_size;
	return is_valid && read_rule(zone, (const char *)zone->bytes + at);
}

static struct zone *read_file(int fd, const char *path, size_t size, struct scanout_error *error)
{
	struct zone *zone = allocate(sizeof(*zone) + size + 1, error);
	ssize_t got;

	if (!zone)
		return NULL;
	got = read(fd, zone->bytes, size);
	zone->size = (size_t)MAX(got, 0);
	if (got < 0)
		error_set_errno(error, errno, "%s: cannot read it", path);
	else if (!read_zone(zone))
		error_set(error, SCANOUT_ERROR_CORRUPT,
			  "%s: not a time zone's file; name a zone such as Asia/Tokyo", path);
	else
		return zone;
	free(zone);
	return NULL;
}

static void fail_unknown(const char *name, struct scanout_error *error)
{
	char path[PATH_MAX];

	if (zone_path(path, "UTC") && access(path, F_OK))
		error_set(error, SCANOUT_ERROR_INVALID,
			  "unknown time zone '%.80s', as %s has no zones; install tzdata", name,
			  zone_folder());
	else
		error_set(error, SCANOUT_ERROR_INVALID,
			  "unknown time zone '%.80s'; write it as in %s, such as America/New_York",
			  name, zone_folder());
}

struct zone *zone_load(const char *name, struct scanout_error *error)
{
	struct zone *zone = NULL;
	struct stat status = { 0 };
	char path[PATH_MAX];
	int fd;

	if (!zone_path(path, name)) {
		fail_unknown(name, error);
		return NULL;
	}
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	if (fd < 0 ? errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG
		   : fstat(fd, &status))
		error_set_errno(error, errno, "%s: cannot open it", path);
	else if (!S_ISREG(status.st_mode))
		fail_unknown(name, error);
	else
		zone = read_file(fd, path, (size_t)MIN(status.st_size, MAX_FILE), error);
	if (fd >= 0)
		close(fd);
	return zone;
}

size_t zone_bytes(const struct zone *zone)
{
	return sizeof(*zone) + zone->size;
}

/* Days count from 1970. A month of 13 is the next January. */
static int64_t first_of_month(int64_t year, long month)
{
	int64_t years = year - (month <= 2), since_march = (month + 9) % 12;

	return years * 365 + years / 4 - years / 100 + years / 400 + (153 * since_march + 2) / 5 -
	       719468;
}

static int64_t day_of_change(const struct change *change, int64_t year)
{
	int64_t first = first_of_month(year, change->form == 'M' ? change->month : 1), day;

	if (change->form == 'J')
		return change->day < 60 ? first + change->day - 1
					: first_of_month(year, 3) + change->day - 60;
	if (change->form != 'M')
		return first + change->day;
	/* Day 0 was a Thursday. The fifth week is the last. */
	day = first + ((change->day - first - 4) % 7 + 7) % 7 + 7 * (change->week - 1);
	return day < first_of_month(year, change->month + 1) ? day : day - 7;
}

/* Returns the change's last occurrence up to `time`. `before` is in force until the change. */
static int64_t last_change(const struct change *change, const struct zone_time *before,
			   int64_t time)
{
	int64_t year = 1970 + time / (365 * DAY) + 2, moment;

	do
		moment = day_of_change(change, --year) * DAY + change->time - before->offset;
	while (moment > time);
	return moment;
}

static struct zone_time follow_rule(const struct zone *zone, int64_t time)
{
	return *zone->summer.abbreviation && last_change(&zone->start, &zone->usual, time) >=
						     last_change(&zone->end, &zone->summer, time)
		       ? zone->summer
		       : zone->usual;
}

struct zone_time zone_at(const struct zone *zone, int64_t time)
{
	size_t passed = zone->time_count;
	struct zone_time found;
	const uint8_t *type;

	while (passed && read_64(zone->times + 8 * (passed - 1)) > time)
		passed--;
	if (passed == zone->time_count && *zone->usual.abbreviation)
		return follow_rule(zone, time);
	type = zone->types + (passed ? TYPE_SIZE * zone->type_indices[passed - 1] : 0);
	found.offset = (int32_t)be32(type);
	snprintf(found.abbreviation, sizeof(found.abbreviation), "%.*s",
		 (int)(zone->name_size - type[5]), zone->names + type[5]);
	return found;
}
