/* SPDX-License-Identifier: MIT */
/* All of libscanout. The conventions that it follows are in base.h. */
#ifndef SCANOUT_H
#define SCANOUT_H

#include <scanout/base.h>
#include <scanout/blit.h>
#include <scanout/canvas.h>
#include <scanout/cell.h>
#include <scanout/chart.h>
#include <scanout/color.h>
#include <scanout/display.h>
#include <scanout/draw.h>
#include <scanout/effects.h>
#include <scanout/image.h>
#include <scanout/needs.h>
#include <scanout/paint.h>
#include <scanout/path.h>
#include <scanout/player.h>
#include <scanout/probe.h>
#include <scanout/scene.h>
#include <scanout/splitter.h>
#include <scanout/text.h>

#endif
