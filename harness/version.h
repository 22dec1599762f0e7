#pragma once

extern const char winrate_version[];
// A hash of the sources. Games are resumed and merged only within one build.
extern const char winrate_build[];
