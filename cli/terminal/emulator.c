// SPDX-License-Identifier: MIT
/*
 * Connects libvterm's state layer to a text_screen. Its screen layer is not used: that moves every
 * cell for each new line, which would be most of the time that a log takes.
 */
#include "cli/terminal/emulator.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <vterm.h>

#include <scanout/display.h>

#include "base/error.h"
#include "cli/terminal/sieve.h"
#include "cli/terminal/text_screen.h"

/* libvterm takes four bytes of stack for each byte of a write. */
#define PIECE_SIZE 4096
/* libvterm would collect the combining marks of one character for ever. */
#define MAX_MARKS 256
/* Ends any sequence that is under way. */
#define CANCEL "\030"

struct emulator {
	VTerm *vterm;
	VTermState *state;
	int answer_fd;
	struct sieve sieve;

	struct text_screen usual, alternate, *screen;
	struct scanout_cell pen; /* with no character */
	VTermColor pen_color;
	bool has_cursor, is_inverse;
	bool can_repeat, has_too_many_marks;
};

/* xterm's palette, which programs assume. libvterm's colour cube has other steps. */
static struct scanout_color palette_color(unsigned index)
{
	static const uint32_t named[] = { 0x000000, 0xcd0000, 0x00cd00, 0xcdcd00,
					  0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
					  0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
					  0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff };
	static const uint8_t steps[] = { 0, 95, 135, 175, 215, 255 };
	uint8_t gray = (uint8_t)(8 + 10 * (index - 232));

	if (index < 16)
		return scanout_color_from_argb(0xff000000 | named[index]);
	if (index >= 232)
		return scanout_rgb(gray, gray, gray);
	index -= 16;
	return scanout_rgb(steps[index / 36], steps[index / 6 % 6], steps[index % 6]);
}

static struct scanout_color color_of(VTermColor color, bool is_bold)
{
	if (color.type & VTERM_COLOR_DEFAULT_MASK)
		return (struct scanout_color){ 0 };
	if (VTERM_COLOR_IS_RGB(&color))
		return scanout_rgb(color.rgb.red, color.rgb.green, color.rgb.blue);
	return palette_color(color.indexed.idx + (is_bold && color.indexed.idx < 8 ? 8U : 0));
}

static void set_style(struct scanout_cell *pen, uint32_t style, bool is_on)
{
	pen->style = is_on ? pen->style | style : pen->style & ~style;
}

static int set_pen(VTermAttr attribute, VTermValue *value, void *context)
{
	struct emulator *emulator = context;
	struct scanout_cell *pen = &emulator->pen;

	if (attribute == VTERM_ATTR_BOLD)
		set_style(pen, SCANOUT_CELL_BOLD, value->boolean);
	else if (attribute == VTERM_ATTR_UNDERLINE)
		set_style(pen, SCANOUT_CELL_UNDERLINE, value->number);
	else if (attribute == VTERM_ATTR_STRIKE)
		set_style(pen, SCANOUT_CELL_STRIKE, value->boolean);
	else if (attribute == VTERM_ATTR_REVERSE)
		set_style(pen, SCANOUT_CELL_INVERSE, value->boolean);
	else if (attribute == VTERM_ATTR_BACKGROUND)
		pen->background = color_of(value->color, false);
	else if (attribute == VTERM_ATTR_FOREGROUND)
		emulator->pen_color = value->color;
	if (attribute == VTERM_ATTR_BOLD || attribute == VTERM_ATTR_FOREGROUND)
		pen->color = color_of(emulator->pen_color, pen->style & SCANOUT_CELL_BOLD);
	return 1;
}

static int put_glyph(VTermGlyphInfo *glyph, VTermPos position, void *context)
{
	struct emulator *emulator = context;
	struct scanout_cell *cell =
		glyph->width < 1 ? NULL
				 : text_screen_put(emulator->screen, position.col, position.row,
						   &emulator->pen, glyph->width > 1);
	size_t count = 0;

	for (; glyph->chars[count] && count <= MAX_MARKS; count++)
		if (cell && count < ARRAY_SIZE(cell->codes))
			cell->codes[count] = glyph->chars[count];
	emulator->has_too_many_marks = count > MAX_MARKS;
	/* DECALN fills the screen with E, but does not change the character that REP repeats. */
	if (glyph->chars[0] != 'E')
		emulator->can_repeat = glyph->width > 0;
	return 1;
}

/* An end that has overflowed is negative, and then stands for the edge. */
static struct scanout_rect area_of(VTermRect rect)
{
	return (struct scanout_rect){ rect.start_col, rect.start_row,
				      rect.end_col < 0 ? SCANOUT_MAX_CELLS_A_SIDE
						       : rect.end_col - rect.start_col,
				      rect.end_row - rect.start_row };
}

static struct scanout_cell blank_of(const struct emulator *emulator)
{
	struct scanout_cell pen = emulator->pen;

	return pen.background.a
		       ? (struct scanout_cell){ .color = pen.color, .background = pen.background }
		       : (struct scanout_cell){ 0 };
}

static int erase(VTermRect rect, int selective, void *context)
{
	struct emulator *emulator = context;
	struct scanout_cell blank = blank_of(emulator);

	(void)selective;
	text_screen_erase(emulator->screen, area_of(rect), &blank);
	return 1;
}

static int scroll(VTermRect rect, int up, int left, void *context)
{
	struct emulator *emulator = context;
	struct scanout_cell blank = blank_of(emulator);

	text_screen_scroll(emulator->screen, area_of(rect), up, left, &blank);
	return 1;
}

/* The title, the clipboard and all other properties are ignored. */
static int set_property(VTermProp property, VTermValue *value, void *context)
{
	struct emulator *emulator = context;

	if (property == VTERM_PROP_ALTSCREEN)
		emulator->screen = value->boolean ? &emulator->alternate : &emulator->usual;
	else if (property == VTERM_PROP_CURSORVISIBLE)
		emulator->has_cursor = value->boolean;
	else if (property == VTERM_PROP_REVERSE)
		emulator->is_inverse = value->boolean;
	return 1;
}

static void answer(const char *bytes, size_t size, void *context)
{
	const struct emulator *emulator = context;

	if (emulator->answer_fd >= 0 && write(emulator->answer_fd, bytes, size) < 0)
		return;
}

/*
 * libvterm indexes its tables of rows and of tab stops by a cursor that may be from before a
 * resize, and 0.3.3 does not grow the first. So every block has room for the largest screen.
 */
static void *allocate_block(size_t size, void *context)
{
	(void)context;
	return calloc(1, MAX(size, SCANOUT_MAX_CELLS_A_SIDE * sizeof(VTermLineInfo)));
}

static void free_block(void *block, void *context)
{
	(void)context;
	free(block);
}

static void write_own(struct emulator *emulator, const char *text)
{
	vterm_input_write(emulator->vterm, text, strlen(text));
}

static bool resize_screens(struct emulator *emulator, int columns, int rows, int first_row,
			   struct scanout_error *error)
{
	struct text_screen usual = { 0 }, alternate = { 0 };
	bool is_usual = emulator->screen == &emulator->usual;
	bool done = text_screen_init(&usual, columns, rows, &emulator->usual,
				     is_usual ? first_row : 0, error) &&
		    text_screen_init(&alternate, columns, rows, &emulator->alternate,
				     is_usual ? 0 : first_row, error);

	text_screen_finish(done ? &emulator->usual : &usual);
	text_screen_finish(done ? &emulator->alternate : &alternate);
	if (done) {
		emulator->usual = usual;
		emulator->alternate = alternate;
	}
	return done;
}

struct emulator *emulator_create(int columns, int rows, int answer_fd, struct scanout_error *error)
{
	static VTermAllocatorFunctions allocator = { allocate_block, free_block };
	static const VTermStateCallbacks callbacks = { .putglyph = put_glyph,
						       .scrollrect = scroll,
						       .erase = erase,
						       .setpenattr = set_pen,
						       .settermprop = set_property };
	struct emulator *emulator = allocate(sizeof(*emulator), error);

	if (!emulator || !resize_screens(emulator, columns, rows, 0, error)) {
		free(emulator);
		return NULL;
	}
	emulator->answer_fd = answer_fd;
	emulator->sieve.adds_returns = answer_fd < 0;
	emulator->screen = &emulator->usual;
	emulator->pen_color.type = VTERM_COLOR_DEFAULT_FG;
	emulator->vterm = vterm_new_with_allocator(rows, columns, &allocator, NULL);
	vterm_set_utf8(emulator->vterm, 1);
	vterm_output_set_callback(emulator->vterm, answer, emulator);
	emulator->state = vterm_obtain_state(emulator->vterm);
	vterm_state_set_callbacks(emulator->state, &callbacks, emulator);
	vterm_state_reset(emulator->state, 1);
	/* Give REP a character to repeat, and DECRC a saved pen to restore. */
	write_own(emulator, " \r\0337");
	return emulator;
}

void emulator_destroy(struct emulator *emulator)
{
	if (!emulator)
		return;
	vterm_free(emulator->vterm);
	text_screen_finish(&emulator->usual);
	text_screen_finish(&emulator->alternate);
	free(emulator);
}

void emulator_write(struct emulator *emulator, const char *bytes, size_t size)
{
	char safe[(PIECE_SIZE + SIEVE_HELD) * SIEVE_GROWTH];

	while (size) {
		struct sifted sifted =
			sieve_sift(&emulator->sieve, bytes, MIN(size, PIECE_SIZE), safe);

		vterm_input_write(emulator->vterm, safe, sifted.length - sifted.ends_with_repeat);
		/* libvterm loops for ever on REP of a zero-width character. */
		if (sifted.ends_with_repeat)
			write_own(emulator, emulator->can_repeat ? "b" : CANCEL);
		if (emulator->has_too_many_marks)
			write_own(emulator, CANCEL " ");
		bytes += sifted.used;
		size -= sifted.used;
	}
}

static VTermKey special_key(uint32_t key)
{
	static const VTermKey from_up[] = { VTERM_KEY_UP,    VTERM_KEY_DOWN,   VTERM_KEY_LEFT,
					    VTERM_KEY_RIGHT, VTERM_KEY_PAGEUP, VTERM_KEY_PAGEDOWN,
					    VTERM_KEY_HOME,  VTERM_KEY_END,    VTERM_KEY_INS,
					    VTERM_KEY_DEL,   VTERM_KEY_TAB };

	if (key >= SCANOUT_KEY_F1 && key <= SCANOUT_KEY_F12)
		return VTERM_KEY_FUNCTION(key - SCANOUT_KEY_F1 + 1);
	return key - SCANOUT_KEY_UP < ARRAY_SIZE(from_up) ? from_up[key - SCANOUT_KEY_UP]
							  : VTERM_KEY_NONE;
}

void emulator_type(struct emulator *emulator, uint32_t key, unsigned modifiers)
{
	/* scanout and libvterm both use xterm's modifier bits. */
	VTermModifier held = modifiers | (key == SCANOUT_KEY_BACK_TAB ? VTERM_MOD_SHIFT : 0);

	if (key >= SCANOUT_KEY_UP) {
		vterm_keyboard_key(emulator->vterm, special_key(key), held);
		return;
	}
	if (modifiers & SCANOUT_MODIFIER_ALT)
		vterm_keyboard_key(emulator->vterm, VTERM_KEY_ESCAPE, VTERM_MOD_NONE);
	if (key == SCANOUT_KEY_ENTER)
		vterm_keyboard_key(emulator->vterm, VTERM_KEY_ENTER, VTERM_MOD_NONE);
	else
		vterm_keyboard_unichar(emulator->vterm, key, VTERM_MOD_NONE);
}

bool emulator_resize(struct emulator *emulator, int columns, int rows, struct scanout_error *error)
{
	bool shrinks = rows < emulator->screen->rows || columns < emulator->screen->columns;
	VTermPos cursor;
	char reset[64];

	vterm_state_get_cursorpos(emulator->state, &cursor);
	if (!resize_screens(emulator, columns, rows,
			    MAX(MIN(cursor.row + 1, emulator->screen->rows) - rows, 0), error))
		return false;
	vterm_set_size(emulator->vterm, rows, columns);
	/* libvterm keeps margins that now lie off the screen, and would crash as it scrolled. */
	snprintf(reset, sizeof(reset), CANCEL "\033[r\033[s\033[%d;%dH", cursor.row + 1,
		 cursor.col + 1);
	if (shrinks)
		write_own(emulator, reset);
	return true;
}

void emulator_copy_cells(const struct emulator *emulator, bool with_cursor,
			 struct scanout_cell *cells)
{
	const struct text_screen *screen = emulator->screen;
	VTermPos cursor;

	text_screen_copy(screen, cells);
	for (int i = 0; emulator->is_inverse && i < screen->columns * screen->rows; i++)
		cells[i].style ^= SCANOUT_CELL_INVERSE;
	vterm_state_get_cursorpos(emulator->state, &cursor);
	if (with_cursor && emulator->has_cursor && cursor.row < screen->rows &&
	    cursor.col < screen->columns)
		cells[cursor.row * screen->columns + cursor.col].style ^= SCANOUT_CELL_INVERSE;
}
