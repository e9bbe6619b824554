// SPDX-License-Identifier: MIT
/*
 * Formats times. The C library gives each conversion's plain text. Flags and widths are applied
 * here, since every strftime() supports a different subset of date's, and none has %N, %q or %:z.
 */
#include "scene/time_format.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/utf8.h"
#include "base/util.h"

/* One conversion is at most this many characters, and so is its width. */
#define MAX_FIELD 256

/* As in %_10:z. What is not given is 0. */
struct conversion {
	char pad, modifier, letter;
	bool upper, other_case;
	int width, colons;
};

struct writer {
	char *at, *end;
	struct timespec when;
	struct tm local;
	struct zone_time there; /* has no abbreviation for local time */
	int period;		/* the finest unit written, in milliseconds */
};

static void put(struct writer *writer, const char *bytes, size_t count)
{
	if (count > (size_t)(writer->end - writer->at)) {
		writer->end = writer->at;
		return;
	}
	memcpy(writer->at, bytes, count);
	writer->at += count;
}

static void put_character(struct writer *writer, uint32_t code)
{
	char bytes[4];

	put(writer, bytes, utf8_encode(code, bytes));
}

static void put_padding(struct writer *writer, char pad, int count)
{
	while (pad != '-' && count-- > 0)
		put(writer, pad == '0' || pad == '+' ? "0" : " ", 1);
}

/* Zeros go after the sign, and spaces before it. */
static void put_digits(struct writer *writer, struct conversion how, const char *sign,
		       const char *digits, int usual_width)
{
	int missing = (how.width ? how.width : usual_width) - (int)(strlen(sign) + strlen(digits));

	if (how.pad == '_')
		put_padding(writer, '_', missing);
	put(writer, sign, strlen(sign));
	if (how.pad != '_' && how.pad != '-')
		put_padding(writer, '0', missing);
	put(writer, digits, strlen(digits));
}

static void put_number(struct writer *writer, struct conversion how, long long value,
		       int usual_width)
{
	bool is_long_year =
		how.pad == '+' && strchr("CGYgy", how.letter) && how.width > usual_width;
	char digits[24];

	snprintf(digits, sizeof(digits), "%lld", llabs(value));
	put_digits(writer, how, value < 0 ? "-" : is_long_year ? "+" : "", digits, usual_width);
}

/* Three colons ask for no more parts than the offset needs. */
static void put_offset(struct writer *writer, struct conversion how)
{
	long all = labs(writer->local.tm_gmtoff);
	long hours = all / 3600, minutes = all / 60 % 60, seconds = all % 60;
	int parts = how.colons < 3 ? how.colons + 1 : seconds ? 3 : minutes ? 2 : 1;
	char digits[48];

	if (parts == 1)
		snprintf(digits, sizeof(digits), "%ld", how.colons ? hours : hours * 100 + minutes);
	else if (parts == 2)
		snprintf(digits, sizeof(digits), "%ld:%02ld", hours, minutes);
	else
		snprintf(digits, sizeof(digits), "%ld:%02ld:%02ld", hours, minutes, seconds);
	put_digits(writer, how, writer->local.tm_gmtoff < 0 ? "-" : "+", digits,
		   how.colons ? 3 * parts : 5);
}

/* The width is a number of decimals, so the padding is on the right. */
static void put_fraction(struct writer *writer, struct conversion how)
{
	int width = how.width ? how.width : 9, count = MIN(width, 9);
	char digits[24];

	snprintf(digits, sizeof(digits), "%09ld", (long)writer->when.tv_nsec);
	while (count > 1 && digits[count - 1] == '0')
		count--;
	put(writer, digits, (size_t)count);
	if (!how.pad || (how.pad == '-' && !how.width))
		how.pad = '0';
	put_padding(writer, how.pad, width - count);
	writer->period = MIN(writer->period, width == 1 ? 100 : width == 2 ? 10 : 1);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Wide characters are Unicode whatever the locale's encoding is, and need no converter. */
static int ask_libc(const struct writer *writer, char modifier, char letter,
		    wchar_t field[MAX_FIELD])
{
	wchar_t format[] = { '%', (unsigned char)(modifier ? modifier : letter),
			     (unsigned char)(modifier ? letter : 0), 0 };
	size_t length = 0;

	/* musl writes no abbreviation but its own. */
	if (letter == 'Z' && *writer->there.abbreviation)
		for (const char *at = writer->there.abbreviation; *at; at++)
			field[length++] = (unsigned char)*at;
	else
		length = wcsftime(field, MAX_FIELD, format, &writer->local);
	field[length] = 0;
	return (int)length;
}

static void put_words(struct writer *writer, struct conversion how)
{
	bool lower = how.letter == 'P' || (how.other_case && strchr("pZ", how.letter));
	bool upper = how.upper || (how.other_case && strchr("aAbBh", how.letter));
	wchar_t field[MAX_FIELD];
	int length;

	if (how.letter == 'P')
		how.letter = 'p';
	length = ask_libc(writer, how.modifier, how.letter, field);
	put_padding(writer, how.pad, how.width - length);
	for (int i = 0; i < length; i++) {
		wint_t code = (wint_t)field[i];

		put_character(writer, lower ? towlower(code) : upper ? towupper(code) : code);
	}
}

/* The flags and the width are the year's. */
static void put_iso_date(struct writer *writer, struct conversion how)
{
	char rest[32];

	how.letter = 'Y';
	how.width = how.pad || how.width ? MAX(how.width - 6, 1) : 0;
	put_number(writer, how, writer->local.tm_year + 1900LL, 4);
	put(writer, rest, strftime(rest, sizeof(rest), "-%m-%d", &writer->local));
}

/* %e, %k and %l are %d, %H and %I, padded with spaces. */
static void put_field(struct writer *writer, struct conversion how)
{
	static const char spaced[] = "ekl", zeroed[] = "dHI";
	const char *twin = strchr(spaced, how.letter);
	wchar_t field[MAX_FIELD], *end;
	int length;
	long value;

	if (twin) {
		how.letter = zeroed[twin - spaced];
		if (!how.pad)
			how.pad = '_';
	}
	length = ask_libc(writer, how.modifier, how.letter, field);
	value = wcstol(field, &end, 10);
	/* With E or O, a locale may have numerals of its own. */
	if (*end)
		put_words(writer, how);
	else
		put_number(writer, how, value, length);
}

/* The year alone takes the flags. */
static void put_us_date(struct writer *writer, struct conversion how)
{
	char start[32];
	int year = writer->local.tm_year % 100;

	put_padding(writer, how.pad, how.width - (int)strlen("01/02/03"));
	put(writer, start, strftime(start, sizeof(start), "%m/%d/", &writer->local));
	put_number(writer, (struct conversion){ .pad = how.pad, .letter = 'y' }, year, 2);
}

static bool convert(struct writer *writer, struct conversion how)
{
	if (!how.letter || how.colons > (how.letter == 'z' ? 3 : 0))
		return false;
	if (strchr("CdegGHIjklmMSuUVwWyY", how.letter))
		put_field(writer, how);
	else if (strchr("aAbBchnpPrRtTxXZ%", how.letter))
		put_words(writer, how);
	else if (how.letter == 'D')
		put_us_date(writer, how);
	else if (how.letter == 'F')
		put_iso_date(writer, how);
	else if (how.letter == 'N')
		put_fraction(writer, how);
	else if (how.letter == 'q')
		put_number(writer, how, writer->local.tm_mon / 3 + 1, 1);
	else if (how.letter == 's')
		put_number(writer, how, writer->when.tv_sec, 1);
	else if (how.letter == 'z')
		put_offset(writer, how);
	else
		return false;
	if (strchr("crsSTX", how.letter))
		writer->period = MIN(writer->period, 1000);
	return true;
}

/* Parses what follows a %. Returns a pointer to the conversion's letter. */
static const char *read_conversion(const char *text, struct conversion *how)
{
	for (; *text && strchr("-_0+^#", *text); text++)
		if (*text == '^')
			how->upper = true;
		else if (*text == '#')
			how->other_case = true;
		else
			how->pad = *text;
	for (; *text >= '0' && *text <= '9'; text++)
		how->width = MIN(how->width * 10 + *text - '0', MAX_FIELD);
	if (*text == 'E' || *text == 'O')
		how->modifier = *text++;
	for (; *text == ':'; text++)
		how->colons++;
	how->letter = *text;
	return text;
}

/* What is no conversion is copied, each character with all of its bytes. */
static void write_all(struct writer *writer, const char *format)
{
	while (*format) {
		struct conversion how = { 0 };
		const char *last = *format == '%' ? read_conversion(format + 1, &how) : format;

		if (!convert(writer, how)) {
			for (last = format; (last[1] & 0xc0) == 0x80;)
				last++;
			put(writer, format, (size_t)(last + 1 - format));
		}
		format = last + 1;
	}
}

/* Views update on several threads, and POSIX lets tzset() write its globals with no lock. */
static bool find_time(struct writer *writer, const struct zone *zone)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	time_t time = writer->when.tv_sec;
	bool known;

	if (zone) {
		writer->there = zone_at(zone, time);
		time += writer->there.offset;
	}
	pthread_mutex_lock(&lock);
	tzset();
	known = (zone ? gmtime_r : localtime_r)(&time, &writer->local);
	pthread_mutex_unlock(&lock);
	if (zone) {
		writer->local.tm_gmtoff = writer->there.offset;
		writer->local.tm_zone = writer->there.abbreviation;
	}
	return known;
}

int time_format(char *text, size_t size, const char *format, struct timespec when,
		const struct zone *zone, locale_t locale)
{
	struct writer writer = {
		.at = text, .end = text + size - 1, .when = when, .period = 60000
	};
	locale_t before = uselocale(locale);

	if (find_time(&writer, zone))
		write_all(&writer, format);
	uselocale(before);
	text[writer.at - text] = '\0';
	return writer.period -
	       (MIN(writer.local.tm_sec, 59) * 1000 + (int)(when.tv_nsec / 1000000)) %
		       writer.period;
}
