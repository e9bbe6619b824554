// SPDX-License-Identifier: MIT
/* Encodes text as a QR code with libqrencode, one pixel for each module. */
#include <scanout/chart.h>

#include "base/error.h"

#if WITH_QR
#include <errno.h>
#include <string.h>

#include <qrencode.h>

#define QUIET_ZONE 4
/* The largest code holds this many characters, if they are all digits. */
#define MAX_DIGITS 7089

/* Error correction is medium, or low if the text fits no other way. */
static QRcode *encode(const char *text, struct scanout_error *error)
{
	size_t length = strlen(text);
	QRcode *code = NULL;

	errno = ERANGE;
	if (length <= MAX_DIGITS) {
		code = QRcode_encodeString(text, 0, QR_ECLEVEL_M, QR_MODE_8, 1);
		if (!code && errno != ENOMEM)
			code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
		/* Changing mode for each run of digits can cost more than it saves. */
		if (!code && errno != ENOMEM)
			code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
	}
	if (code)
		return code;
	if (!length)
		error_set(error, SCANOUT_ERROR_INVALID, "a QR code needs some text");
	else if (errno == ENOMEM)
		fail_memory(error);
	else
		error_set(error, SCANOUT_ERROR_LIMIT,
			  "%zu bytes are too long for a QR code, which holds %d; shorten the text",
			  length, SCANOUT_QR_MAX_BYTES);
	return NULL;
}

struct scanout_canvas *scanout_qr_create(const char *text, struct scanout_error *error)
{
	QRcode *code = encode(text, error);
	struct scanout_canvas *canvas;
	int side;

	if (!code)
		return NULL;
	side = code->width + 2 * QUIET_ZONE;
	canvas = scanout_canvas_create(side, side, SCANOUT_FORMAT_XRGB8888, error);
	if (canvas)
		scanout_canvas_clear(canvas, scanout_rgb(255, 255, 255));
	for (int i = 0; canvas && i < code->width * code->width; i++)
		if (code->data[i] & 1)
			scanout_canvas_set_pixel(canvas, QUIET_ZONE + i % code->width,
						 QUIET_ZONE + i / code->width,
						 scanout_rgb(0, 0, 0));
	QRcode_free(code);
	return canvas;
}
#else
struct scanout_canvas *scanout_qr_create(const char *text, struct scanout_error *error)
{
	(void)text;
	fail_left_out(error, "QR encoding", "QR");
	return NULL;
}
#endif
