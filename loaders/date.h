/* SPDX-License-Identifier: MIT */
/* Dates as EXIF and XMP write them. */
#ifndef LOADERS_DATE_H
#define LOADERS_DATE_H

#include "loaders/bytes.h"

#define DATE_SIZE sizeof("2001-02-03")
/* Dates come before the edit history, which is all that makes a packet larger than this. */
#define MAX_XMP_SIZE (1 << 20)

/* Both return false, and leave `date` alone, unless they find a valid day. */
bool date_parse(const char *text, char date[DATE_SIZE]);
/* The range may have other bytes around the packet. */
bool date_read_xmp(FILE *file, struct file_range packet, char date[DATE_SIZE]);

#endif
