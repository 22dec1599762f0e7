#pragma once

enum { CREW_MOST = 1024 };

// Calls `work` once on this thread, with index 0, and once on each further thread that can be
// started, and waits for all. So the first call alone must be able to finish the job.
void crew_run(int threads, void (*work)(void *context, int index), void *context);
