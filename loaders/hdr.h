/* SPDX-License-Identifier: MIT */
/* The curves of HDR. Light is counted in whites, which ITU-R BT.2408 puts at 203 cd/m². */
#ifndef LOADERS_HDR_H
#define LOADERS_HDR_H

#define WHITE_NITS 203.0
#define PQ_NITS	   10000.0
/* HLG is shown as on BT.2100's reference screen, which has this peak and this system gamma. */
#define HLG_NITS  1000.0
#define HLG_GAMMA 1.2

double pq_light(double signal);

/* Returns 0 to 1. */
double hlg_scene_light(double signal);

/* Compresses light up to `peak` into 0 to 1 by the EETF of BT.2408, Annex 5. Shadows are kept. */
double hdr_roll_off(double light, double peak);

#endif
