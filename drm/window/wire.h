/* SPDX-License-Identifier: MIT */
/*
 * What passes between the library and the window's program, so that neither waits for the other.
 *
 * Frames go through shared memory, which only grows. A byte on the socket says that it has changed,
 * and may be dropped while others are unread. Messages come back on the socket, one a packet: first
 * WINDOW_SIZE or WINDOW_FAILED, and then input. Either side ends when the socket does.
 */
#ifndef DRM_WINDOW_WIRE_H
#define DRM_WINDOW_WIRE_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* The program's arguments are a title, a width and a height, which are 0 to fit the desktop. */
#define WINDOW_PROGRAM	 "window-1"
#define WINDOW_SOCKET_FD 0
#define WINDOW_FRAME_FD	 3

struct window_frame {
	_Atomic uint32_t size;	/* the pair of width and height */
	_Atomic uint32_t dirty; /* the pair of top and bottom of the rows not yet shown, or 0 */
	_Alignas(64) uint32_t pixels[]; /* XRGB8888, with no gap between rows */
};

/* Two numbers of 16 bits in one word, so that they change together. */
static inline uint32_t pair_of(int first, int second)
{
	return (uint32_t)first << 16 | (uint32_t)second;
}

static inline int pair_first(uint32_t pair)
{
	return (int)(pair >> 16);
}

static inline int pair_second(uint32_t pair)
{
	return (int)(pair & 0xffff);
}

static inline size_t window_frame_bytes(int width, int height)
{
	return sizeof(struct window_frame) + (size_t)width * (size_t)height * sizeof(uint32_t);
}

enum window_message_type {
	WINDOW_FAILED, /* the rest of the packet says why */
	WINDOW_SIZE,   /* the mode is now `x` by `y` */
	WINDOW_DOWN,   /* at the pixel `x`, `y` of the mode, as are the next two */
	WINDOW_MOVE,
	WINDOW_UP,
	WINDOW_KEY,
	WINDOW_CLOSED,
};

struct window_message {
	uint32_t type;
	int32_t x, y;
	uint32_t key, modifiers;
};

#define WINDOW_CAUSE_SIZE 300

struct window_failure {
	struct window_message message;
	char cause[WINDOW_CAUSE_SIZE];
};

#endif
