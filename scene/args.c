// SPDX-License-Identifier: MIT
/* Sorts a statement's words into arguments and options, and parses their values. */
#include "scene/args.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/answer.h"
#include "base/error.h"
#include "base/length.h"
#include "base/number.h"
#include "base/spelling.h"

#define BLANKS	   " \t\r\n"
#define MAX_NUMBER 1e9

/* Returns NULL for an index that the kind does not use. */
static const char *option_name(const struct kind *kind, size_t index)
{
	static const char *const drawing[DRAWING_OPTIONS] = { "opacity", "tap" };
	static const char *const conditions[CONDITIONS] = { "if", "unless" };

	if (index < MAX_OPTIONS)
		return kind->options[index];
	index -= MAX_OPTIONS;
	if (index < DRAWING_OPTIONS)
		return kind->lay_out ? drawing[index] : NULL;
	return conditions[index - DRAWING_OPTIONS];
}

const struct word *option(const struct args *args, const char *name)
{
	for (size_t i = 0; i < ALL_OPTIONS; i++)
		if (args->options[i].text && !strcmp(option_name(args->kind, i), name))
			return &args->options[i];
	return NULL;
}

unsigned args_origin(const struct args *args)
{
	unsigned origin = 0;

	for (size_t i = 0; i < args->count; i++)
		origin |= args->words[i].origin;
	for (size_t i = 0; i < ALL_OPTIONS; i++)
		origin |= args->options[i].origin;
	return origin;
}

bool has_moving_word(const struct args *args)
{
	return args->place.moves || args_origin(args) & FROM_TIME;
}

bool args_is_shown(const struct args *args)
{
	const struct word *needed = option(args, "if"), *barred = option(args, "unless");

	return args->place.is_shown && (!needed || *needed->text) && !(barred && *barred->text);
}

/* Returns ALL_OPTIONS if the word is not an option of this kind. */
static size_t option_index(const struct kind *kind, const struct word *word)
{
	for (size_t i = 0; word->named && i < ALL_OPTIONS; i++) {
		const char *name = option_name(kind, i);

		if (name && word_starts_with(word->text, name) && word->text[strlen(name)] == '=')
			return i;
	}
	return ALL_OPTIONS;
}

/* A repeated option overrides the earlier one, so that a script can append to a line. */
static bool take_option(struct args *args, const struct word *word)
{
	size_t index = option_index(args->kind, word), skipped;

	if (index == ALL_OPTIONS)
		return false;
	skipped = strlen(option_name(args->kind, index)) + 1;
	args->options[index] = *word;
	args->options[index].text += skipped;
	args->options[index].numeric += skipped;
	return true;
}

static void add_to_list(char *list, size_t size, const char *name)
{
	size_t used = strlen(list);

	snprintf(list + used, size - used, "%s%s", used ? ", " : "", name);
}

static bool fail_unknown_option(const struct args *args, const struct word *word)
{
	const struct kind *kind = args->kind;
	char name[40], known[200] = "";
	struct suggestion suggestion = { .typed = name };

	snprintf(name, sizeof(name), "%.*s", (int)strcspn(word->text, "="), word->text);
	for (size_t i = 0; i < ALL_OPTIONS; i++) {
		if (!option_name(kind, i))
			continue;
		suggestion_offer(&suggestion, option_name(kind, i));
		add_to_list(known, sizeof(known), option_name(kind, i));
	}
	if (suggestion.nearest)
		return fail(args->error, SCANOUT_ERROR_INVALID,
			    "%s has no option '%s'; did you mean '%s'?", kind->name, name,
			    suggestion.nearest);
	return fail(args->error, SCANOUT_ERROR_INVALID, "%s has no option '%s'; it takes %s",
		    kind->name, name, known);
}

static const char *guess_at_excess(const struct args *args, const char *extra)
{
	const struct kind *kind = args->kind;
	struct scanout_color color;

	if (*extra == '#' && !scanout_color_parse(extra, &color, NULL))
		return "; a comment needs a space after its #";
	for (size_t i = 0; i < ALL_OPTIONS; i++)
		if (option_name(kind, i) && !strcmp(extra, option_name(kind, i)))
			return "; write an option as name=value, with no spaces";
	if (*args->words[0].text == '\'')
		return "; only \"double\" quotes hold words together";
	return kind->starts_with_text ? "; put \"quotes\" around what has spaces" : "";
}

static bool check_count(const struct args *args)
{
	const struct kind *kind = args->kind;

	if (args->count > kind->arguments && !kind->repeat) {
		const char *extra = args->words[kind->arguments].text;

		return fail(args->error, SCANOUT_ERROR_INVALID,
			    "'%.80s' is a word too many for %s %s%s", extra, kind->name,
			    kind->usage, guess_at_excess(args, extra));
	}
	if (args->count < kind->arguments ||
	    (kind->repeat && (args->count - kind->arguments) % kind->repeat))
		return fail(args->error, SCANOUT_ERROR_INVALID, "a word is missing; write %s %s",
			    kind->name, kind->usage);
	return true;
}

/* Newer options rank higher. `if` ranks lowest, as it is older than all the others. */
static size_t rank_of_option(const struct kind *kind, size_t index)
{
	return strcmp(option_name(kind, index), "if") != 0 ? index + 1 : 0;
}

/*
 * A word that looks like an option is the text if the statement would otherwise lack one, as in
 * `text tap=open 0 0 red`, so a new option never changes a stored scene. Among several such words
 * the highest-ranked is the text. Returns its index, or 0 if there is none.
 */
static size_t find_text_among_options(const struct kind *kind, const struct words *words)
{
	size_t arguments = 0, place = 0, best = 0;

	for (size_t i = 1; kind->starts_with_text && i < words->count; i++) {
		size_t index = option_index(kind, &words->list[i]);

		if (index == ALL_OPTIONS) {
			arguments++;
		} else if (!arguments && (!place || rank_of_option(kind, index) > best)) {
			place = i;
			best = rank_of_option(kind, index);
		}
	}
	return arguments + 1 == kind->arguments ? place : 0;
}

bool args_sort(struct args *args, const struct kind *kind, struct words *words)
{
	size_t text = find_text_among_options(kind, words);

	args->kind = kind;
	args->place = words->place;
	args->words = words->list;
	for (size_t i = 1; i < words->count; i++) {
		const struct word *word = &words->list[i];

		if (i != text && take_option(args, word))
			continue;
		/* Only a first word, a file's name or some text, may have a bare = in it. */
		if (word->named && args->count)
			return fail_unknown_option(args, word);
		words->list[args->count++] = *word;
	}
	return check_count(args);
}

/* Marks the failure, and adds to its message the variable that the value came from. */
static void blame_word(struct args *args, const struct word *word)
{
	char remark[100];

	args->failed = true;
	if (!args->error || !word->variable)
		return;
	snprintf(remark, sizeof(remark), " (from ${%.80s})", word->variable);
	error_append(args->error, remark);
}

void args_reject(struct args *args, const struct word *word, const char *format, ...)
{
	char cause[300];
	va_list arguments;

	/* What a variable will hold is not known when its statement is read. */
	if (args->failed || (word->live && args_only_checking(args)))
		return;
	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	error_set(args->error, SCANOUT_ERROR_INVALID, "'%.80s' %s", word->text, cause);
	blame_word(args, word);
}

bool is_given(const struct word *word)
{
	return word && (*word->text || !word->live);
}

/* The scan functions propagate NULL. A variable that holds only blanks reads as 0. */
static const char *scan_number(const struct word *word, const char *text, double *value)
{
	const char *end;

	*value = 0;
	if (!text)
		return NULL;
	text += strspn(text, BLANKS);
	end = number_parse(text, value);
	if (end)
		return end + strspn(end, BLANKS);
	*value = 0;
	return word->live ? text : NULL;
}

static const char *scan_mark(const char *text, const char *marks)
{
	return text && *text && strchr(marks, *text) ? text + 1 : NULL;
}

static const char *scan_length(const struct args *args, const struct word *word, const char *text,
			       enum axis axis, double *length)
{
	int width = args->place.box.width, height = args->place.box.height;
	int whole = axis == AXIS_X ? width : axis == AXIS_Y ? height : MIN(width, height);
	struct length sum = { 0 };

	if (text)
		text = length_parse(text, whole, word->live, &sum);
	*length = isfinite(sum.pixels) ? sum.pixels : 0;
	return text;
}

double read_length(struct args *args, const struct word *word, enum axis axis, double fallback)
{
	const char *end;
	double length;

	if (!word)
		return fallback;
	end = scan_length(args, word, word->numeric, axis, &length);
	if (!end || *end)
		args_reject(args, word, "is not a length such as 12, 0.5, 50%% or 100%%-20");
	return length;
}

double read_thickness(struct args *args, const struct word *word, double fallback)
{
	return fmax(read_length(args, word, AXIS_SHORTER, fallback), 0);
}

size_t read_thicknesses(struct args *args, const struct word *word, double *lengths, size_t room)
{
	const char *text = word->numeric;

	for (size_t count = 0; count < room; text += *text == ',') {
		const char *end = scan_length(args, word, text, AXIS_SHORTER, &lengths[count]);

		if (!end || end == text || lengths[count++] < 0) {
			args_reject(args, word,
				    "is not a list of lengths of 0 or more, such as 6,3");
			return 0;
		}
		if (!*(text = end))
			return count;
	}
	args_reject(args, word, "is over the limit of %zu lengths", room);
	return 0;
}

static struct scanout_point read_pair(struct args *args, const struct word *words)
{
	double x = read_length(args, &words[0], AXIS_X, 0);

	return (struct scanout_point){ x, read_length(args, &words[1], AXIS_Y, 0) };
}

struct scanout_point read_point(struct args *args, const struct word *words)
{
	struct scanout_point point = read_pair(args, words);

	return point_at(args->place.box.x + point.x, args->place.box.y + point.y);
}

struct scanout_point read_size(struct args *args, const struct word *word)
{
	struct scanout_point size = { NAN, NAN };
	const char *text = word->numeric;

	if (!scan_mark(text, "xX") || !text[1])
		text = scan_length(args, word, text, AXIS_X, &size.x);
	text = scan_mark(text, "xX");
	if (!text || *text || *word->numeric == 'x' || *word->numeric == 'X')
		text = scan_length(args, word, text, AXIS_Y, &size.y);
	if (is_given(word) && (!text || *text))
		args_reject(args, word, "is not a size such as 640x480, 50%%x25%% or 100x");
	return size;
}

bool read_numbers(struct args *args, const struct word *word, double *numbers, size_t count,
		  const char *form)
{
	const char *text;

	if (!is_given(word))
		return false;
	text = word->numeric;
	for (size_t i = 0; i < count; i++)
		text = scan_number(word, i ? scan_mark(text, ",") : text, &numbers[i]);
	if (!text || *text)
		args_reject(args, word, "is not %s", form);
	return text && !*text;
}

double read_number(struct args *args, const struct word *word, double low, double high,
		   double fallback)
{
	double number = 0;

	if (!word)
		return fallback;
	read_numbers(args, word, &number, 1, "a number");
	if (number < low || number > high)
		args_reject(args, word, "is not from %.10g to %.10g", low, high);
	return CLAMP(number, low, high);
}

double read_amount(struct args *args, const struct word *word, double whole, double fallback)
{
	double number;
	const char *end = word ? scan_number(word, word->numeric, &number) : NULL;

	if (end && *end == '%' && !end[1 + strspn(end + 1, BLANKS)])
		return CLAMP(number, -MAX_NUMBER, MAX_NUMBER) * whole / 100;
	return read_number(args, word, -INFINITY, INFINITY, fallback);
}

int64_t read_integer(struct args *args, const struct word *word, int64_t low, int64_t high,
		     int64_t fallback)
{
	double number = read_number(args, word, (double)low, (double)high, (double)fallback);

	if (word && number != floor(number))
		args_reject(args, word, "is not a whole number");
	return (int64_t)number;
}

bool is_gradient(const struct word *word)
{
	static const char end[] = "-gradient(";
	size_t length = word ? strcspn(word->text, "(") + 1 : 0;

	return length >= strlen(end) && word_starts_with(word->text + length - strlen(end), end);
}

struct scanout_color read_color(struct args *args, const struct word *word)
{
	struct scanout_color color = { 0 };

	if (is_gradient(word))
		args_reject(args, word, "is a gradient, but only a plain colour can stand there");
	if (!is_given(word) || args->failed || (word->live && args_only_checking(args)))
		return color;
	if (!scanout_color_parse(word->numeric, &color, args->error))
		blame_word(args, word);
	return color;
}

int read_choice(struct args *args, const struct word *word, const char *const *choices)
{
	char known[200] = "";

	if (!is_given(word))
		return 0;
	for (int i = 0; choices[i]; i++)
		if (word_equals(word_equals(word->text, "centre") ? "center" : word->text,
				choices[i]))
			return i;
	for (int i = 0; choices[i]; i++)
		add_to_list(known, sizeof(known), choices[i]);
	args_reject(args, word, "is not one of: %s", known);
	return 0;
}

bool read_flag(struct args *args, const struct word *word)
{
	bool is_yes = false;

	if (is_given(word) && !answer_parse(word->text, &is_yes))
		args_reject(args, word, "is not one of: no, yes");
	return is_yes;
}

bool read_smooth(struct args *args, bool usual)
{
	const struct word *word = option(args, "smooth");

	return is_given(word) ? read_flag(args, word) : usual;
}

int pixel_at(double coordinate)
{
	return (int)floor(CLAMP(coordinate, -MAX_NUMBER, MAX_NUMBER));
}

static struct scanout_rect place(struct args *args, struct scanout_point point,
				 struct scanout_point size, const int *baseline)
{
	const char *const anchors[] = {
		"top-left",	"top",
		"top-right",	"left",
		"center",	"right",
		"bottom-left",	"bottom",
		"bottom-right", baseline ? "baseline-left" : NULL,
		"baseline",	"baseline-right",
		NULL,
	};
	int anchor = read_choice(args, option(args, "anchor"), anchors);
	int column = anchor % 3, row = anchor / 3;
	/* A pixel is in when its centre is, so boxes that share an edge leave no gap. */
	double left = point.x - size.x / 2 * column + 0.5,
	       top = point.y - (baseline && row == 3 ? *baseline : size.y / 2 * row) + 0.5;
	struct scanout_rect box = { .x = pixel_at(left), .y = pixel_at(top) };

	box.width = pixel_at(left + size.x) - box.x;
	box.height = pixel_at(top + size.y) - box.y;
	return box;
}

struct scanout_rect place_box(struct args *args, struct scanout_point point,
			      struct scanout_point size)
{
	return place(args, point, size, NULL);
}

struct scanout_rect place_text(struct args *args, struct scanout_point point,
			       struct scanout_point size, int baseline)
{
	return place(args, point, size, &baseline);
}

struct scanout_rect box_of_extent(struct extent extent)
{
	int x = pixel_at(extent.left + 0.5), y = pixel_at(extent.top + 0.5);

	if (!(extent.left <= extent.right && extent.top <= extent.bottom))
		return (struct scanout_rect){ 0 };
	return (struct scanout_rect){ x, y, pixel_at(extent.right + 0.5) - x,
				      pixel_at(extent.bottom + 0.5) - y };
}

struct scanout_rect box_around(struct scanout_point point, double reach)
{
	int x = pixel_at(point.x - reach), y = pixel_at(point.y - reach);

	return (struct scanout_rect){ x, y, pixel_at(point.x + reach) + 1 - x,
				      pixel_at(point.y + reach) + 1 - y };
}

struct scanout_rect read_box(struct args *args, const struct word *words)
{
	struct scanout_point point = read_point(args, words);

	return place_box(args, point, read_pair(args, words + 2));
}
